# An autotune recipe. `autotune show FILE` explains it.
format: 2
model: Net
precision: 32-true

# Yours to edit. A site is a norm with its convolution; delete its line to run it stock.
# layout: nchw or nhwc. precision: fp32, bf16 or fp16.
# Optional: kernel, conv_kernel, fuse, norm_layout, norm_precision.
sites:
  body.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  body.4: {layout: nhwc, precision: fp32, kernel: numba, conv_kernel: depthwise, fuse: true}
  body.7: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  body.10: {layout: nhwc, precision: fp32, kernel: numba, conv_kernel: matmul, fuse: true}

# Ops between sites that are fused or kept in NHWC. Delete a name to run those ops stock.
rewrites:
- bias body
- 'bias body #2'
- 'bias body #3'

# Where it was measured.
environment:
  device: cpu
  device_name: Intel(R) Xeon(R) Processor (family 6)
  torch: 2.14.1+cu130
  threads: 1
  flags:
    instructions: AVX512
    mkldnn.enabled: 'True'
    float32_matmul_precision: highest
    deterministic_algorithms: 'False'

# What was measured, before any edit. Times are in ms, intervals at 95%.
evidence:
  status: tuned
  gain_over_stock: {value: 0.6939, low: 0.6748, high: 0.7135}
  gain_over_best_uniform: {value: 0.6939, low: 0.6748, high: 0.7135}
  best_uniform: uniform nchw fp32
  timings:
  - {name: stock, ms: {value: 3.463, low: 3.393, high: 3.535}, samples: 27, peak_mb: 0.22}
  - {name: uniform nchw fp32, ms: {value: 3.463, low: 3.393, high: 3.535}, samples: 27, peak_mb: 0.22}
  - {name: recipe, ms: {value: 4.99, low: 4.868, high: 5.115}, samples: 27, peak_mb: 0.18}
  budget_seconds: 40.0
  tuning_seconds: 16.5
  trials: 2
  conversions:
    stock: 0
    recipe: 2
  dropped_plans:
    uniform nhwc fp32: 'raised RuntimeError: view size is not compatible with input tensor''s size and stride (at least one dimension spans across two contiguous subspaces). Use .reshape(...) instead.'
  alternatives:
    body.0: {nchw fp32 stock: 0.345, nhwc fp32 stock: 0.408}
    body.1: {nchw fp32 stock: 0.0619, nhwc fp32 stock: 0.0607, nhwc fp32 numba fused: 0.173}
    body.3: {nchw fp32 stock: 0.584, nhwc fp32 stock: 0.503, nhwc fp32 depthwise: 0.607}
    body.4: {nchw fp32 stock: 0.217, nchw fp32 group_norm: 0.0797, nhwc fp32 stock: 0.293, nhwc fp32 group_norm: 0.0947, nhwc fp32 numba fused: 0.203}
    body.6: {nchw fp32 stock: 0.653, nhwc fp32 stock: 0.626}
    body.7: {nchw fp32 stock: 0.0587, nhwc fp32 stock: 0.078, nhwc fp32 numba fused: 0.258}
    body.9: {nchw fp32 stock: 0.114, nhwc fp32 stock: 0.133, nhwc fp32 matmul: 0.259}
    body.10: {nchw fp32 stock: 0.0657, nhwc fp32 stock: 0.0752, nhwc fp32 numba fused: 0.176}

# What was seen of the model. Not for editing.
trace:
  layers:
    body.0: {site: body.1, kind: conv, signature: '3 to 8, 3x3', shapes: [4x3x6x6], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 0, writes: 1}
    body.1: {site: body.1, kind: batch, signature: 8 channels, shapes: [4x8x6x6], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 1, writes: 2, conv: body.0, activation: relu}
    body.3: {site: body.4, kind: conv, signature: '8 to 8 in 8 groups, 3x3', shapes: [4x8x6x6], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 2, writes: 3}
    body.4: {site: body.4, kind: instance, signature: 8 channels, shapes: [4x8x6x6], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 3, writes: 4, conv: body.3, activation: leaky_relu 0.2}
    body.6: {site: body.7, kind: conv, signature: '8 to 8, 2x2', shapes: [4x8x6x6], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 4, writes: 5}
    body.7: {site: body.7, kind: group, signature: 8 channels in 2 groups, shapes: [4x8x12x12], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 5, writes: 6, conv: body.6, activation: silu}
    body.9: {site: body.10, kind: conv, signature: '8 to 8, 1x1', shapes: [4x8x12x12], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 6, writes: 7}
    body.10: {site: body.10, kind: batch, signature: 8 channels, shapes: [4x8x12x12], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 7, writes: 8, conv: body.9, activation: silu, fused_in: body.10}
  networks:
  - {module: '', training: true, autocast: fp32, layout: nchw, returns: [nchw fp32], ranks: [2], weights: fp32, inputs: [4x3x6x6]}
  - {module: body, training: true, autocast: fp32, layout: nchw, returns: [nchw fp32], ranks: [4], weights: fp32, inputs: [4x3x6x6], inner: true}
  boundaries:
  - {module: head, side: input, forms: [nchw fp32], ranks: [4], restores: [layout], regions: [8], autocast: fp32, reason: view needs it}
  - {module: out, side: input, forms: [nchw fp32], ranks: [2], restores: [precision], regions: [8], autocast: fp32, reason: linear needs it}
  rewrites:
    bias body: {kind: bias, module: body, layers: [body.0, body.1]}
    'bias body #2': {kind: bias, module: body, layers: [body.3, body.4]}
    'bias body #3': {kind: bias, module: body, layers: [body.6, body.7]}

# Shows that the file is whole.
end: true

# An autotune recipe. `autotune show FILE` explains it.
format: 1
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

# Where it was measured.
environment:
  device: cpu
  device_name: AMD EPYC (family 26)
  torch: 2.14.1+cu130
  threads: 2
  flags:
    instructions: AVX512
    mkldnn.enabled: 'True'

# What was measured, before any edit. Times are in ms, intervals at 95%.
evidence:
  status: tuned
  gain_over_stock: {value: 0.8616, low: 0.8483, high: 0.8751}
  gain_over_best_uniform: {value: 0.8616, low: 0.8483, high: 0.8751}
  best_uniform: uniform nchw fp32
  timings:
  - {name: stock, ms: {value: 1.454, low: 1.396, high: 1.514}, samples: 7, peak_mb: 0.22}
  - {name: uniform nchw fp32, ms: {value: 1.454, low: 1.396, high: 1.514}, samples: 7, peak_mb: 0.22}
  - {name: recipe, ms: {value: 1.684, low: 1.646, high: 1.723}, samples: 7, peak_mb: 0.18}
  budget_seconds: 40.0
  tuning_seconds: 2.5
  trials: 1
  conversions:
    stock: 0
    recipe: 2
  dropped_plans:
    uniform nhwc fp32: 'raised RuntimeError: view size is not compatible with input tensor''s size and stride (at least one dimension spans across two contiguous subspaces). Use .reshape(...) instead.'
  alternatives:
    body.0: {nchw fp32 stock: 0.24, nhwc fp32 stock: 0.25}
    body.1: {nchw fp32 stock: 0.0377, nhwc fp32 stock: 0.0548, nhwc fp32 numba: 0.0626, nhwc fp32 numba fused: 0.0564}
    body.3: {nchw fp32 stock: 0.377, nhwc fp32 stock: 0.282, nhwc fp32 depthwise: 0.219}
    body.4: {nchw fp32 stock: 0.105, nchw fp32 group_norm: 0.0366, nhwc fp32 stock: 0.0939, nhwc fp32 group_norm: 0.0402, nhwc fp32 numba: 0.0579, nhwc fp32 numba fused: 0.056}
    body.6: {nchw fp32 stock: 0.359, nhwc fp32 stock: 0.411}
    body.7: {nchw fp32 stock: 0.0222, nhwc fp32 stock: 0.0179, nhwc fp32 numba: 0.149, nhwc fp32 numba fused: 0.0869}
    body.9: {nchw fp32 stock: 0.4, nhwc fp32 stock: 0.277, nhwc fp32 matmul: 0.202}
    body.10: {nchw fp32 stock: 0.0485, nhwc fp32 stock: 0.0883, nhwc fp32 numba: 0.0704, nhwc fp32 numba fused: 0.0695}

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
    body.10: {site: body.10, kind: batch, signature: 8 channels, shapes: [4x8x12x12], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 7, writes: 8, conv: body.9, activation: silu}
  networks:
  - {module: '', training: true, autocast: fp32, layout: nchw, returns: [nchw fp32], ranks: [2], weights: fp32, inputs: [4x3x6x6]}
  - {module: body, training: true, autocast: fp32, layout: nchw, returns: [nchw fp32], ranks: [4], weights: fp32, inputs: [4x3x6x6], inner: true}
  boundaries:
  - {module: head, side: input, forms: [nchw fp32], ranks: [4], restores: [layout], regions: [8], autocast: fp32, reason: view needs it}
  - {module: out, side: input, forms: [nchw fp32], ranks: [2], restores: [precision], regions: [8], autocast: fp32, reason: linear needs it}

# Shows that the file is whole.
end: true

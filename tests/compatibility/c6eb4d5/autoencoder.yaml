# An autotune recipe. `autotune show FILE` explains it.
format: 2
model: Autoencoder
precision: 32-true

# Yours to edit. A site is a norm with its convolution; delete its line to run it stock.
# layout: nchw or nhwc. precision: fp32, bf16 or fp16.
# Optional: kernel, conv_kernel, fuse, norm_layout, norm_precision.
sites:
  stem.1: {layout: nhwc, precision: fp32, kernel: numba_frozen, fuse: true}
  stem.3: {layout: nhwc, precision: fp32, kernel: numba_channel, fuse: true}
  stem.5: {layout: nhwc, precision: fp32, kernel: numba_channel, fuse: true}
  stem.6: {layout: nhwc, precision: fp32}
  stem.7: {layout: nhwc, precision: fp32, kernel: numba}
  residual.conv1: {layout: nhwc, precision: fp32}
  residual.norm1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  residual.norm2: {layout: nhwc, precision: fp32, kernel: numba}
  residual.conv3: {layout: nhwc, precision: fp32}
  residual.norm3: {layout: nhwc, precision: fp32, kernel: numba}
  residual.conv4: {layout: nhwc, precision: fp32}
  functions.convs.0: {layout: nhwc, precision: fp32}
  functions.convs.1: {layout: nhwc, precision: fp32}
  functions.convs.2: {layout: nhwc, precision: fp32}
  functions.convs.3: {layout: nhwc, precision: fp32}
  functions.convs.4: {layout: nhwc, precision: fp32}
  norm: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  spatial.0: {layout: nhwc, precision: fp32}
  spatial.3: {layout: nhwc, precision: fp32}
  spatial.5: {layout: nhwc, precision: fp32}
  spatial.7: {layout: nhwc, precision: fp32}

# Ops between sites that are fused or kept in NHWC. Delete a name to run those ops stock.
rewrites:
- residual residual
- bias stem
- 'bias stem #2'
- 'bias stem #3'
- bias residual
- 'bias residual #2'
- 'bias residual #3'
- bias
- pad residual.conv1
- pad functions
- pad spatial.1
- interpolate functions
- interpolate spatial.2
- max_pool functions
- max_pool spatial.4
- avg_pool functions
- avg_pool spatial.6
- contiguous functions
- float stem.7
- float residual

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
  tuning_seconds: 1.0

# What was seen of the model. Not for editing.
trace:
  layers:
    stem.0: {site: stem.1, kind: conv, signature: '3 to 8, 3x3', shapes: [4x3x6x6], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 0, writes: 1}
    stem.1: {site: stem.1, kind: frozen_batch, signature: 8 channels, shapes: [4x8x6x6], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 1, writes: 2, conv: stem.0, activation: silu, fused_in: stem.1}
    stem.2: {site: stem.3, kind: conv, signature: '8 to 8, 1x1', shapes: [4x8x6x6], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 2, writes: 3}
    stem.3: {site: stem.3, kind: layer, signature: 8 channels, shapes: [4x8x6x6], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 3, writes: 4, conv: stem.2, activation: silu, fused_in: stem.3}
    stem.4: {site: stem.5, kind: conv, signature: '8 to 8, 1x1', shapes: [4x8x6x6], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 4, writes: 5}
    stem.5: {site: stem.5, kind: rms, signature: 8 channels, shapes: [4x8x6x6], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 5, writes: 6, conv: stem.4, activation: silu, fused_in: stem.5}
    stem.6: {site: stem.6, kind: conv, signature: '8 to 8, 1x1', shapes: [4x8x6x6], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 6, writes: 7}
    stem.7: {site: stem.7, kind: group, signature: 8 channels in 2 groups, shapes: [4x8x6x6], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 7, writes: 8}
    residual.conv1: {site: residual.conv1, kind: conv, signature: '8 to 8, 3x3', shapes: [4x8x8x8], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 8, writes: 9}
    residual.norm1: {site: residual.norm1, kind: group, signature: 8 channels in 2 groups, shapes: [4x8x6x6], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 9, writes: 10, activation: silu}
    residual.conv2: {site: residual.norm2, kind: conv, signature: '8 to 8, 1x1', shapes: [4x8x6x6], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 10, writes: 11}
    residual.norm2: {site: residual.norm2, kind: batch, signature: 8 channels, shapes: [4x8x6x6], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 11, writes: 8, conv: residual.conv2}
    residual.conv3: {site: residual.conv3, kind: conv, signature: '8 to 8, 1x1', shapes: [4x8x6x6], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 8, writes: 12}
    residual.norm3: {site: residual.norm3, kind: group, signature: 8 channels in 2 groups, shapes: [4x8x6x6], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 12, writes: 13}
    residual.conv4: {site: residual.conv4, kind: conv, signature: '8 to 8, 1x1', shapes: [4x8x6x6], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 13, writes: 8}
    functions.convs.0: {site: functions.convs.0, kind: conv, signature: '8 to 8, 1x1', shapes: [4x8x8x8], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 8, writes: 14}
    functions.convs.1: {site: functions.convs.1, kind: conv, signature: '8 to 8, 1x1', shapes: [4x8x16x16], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 14, writes: 15}
    functions.convs.2: {site: functions.convs.2, kind: conv, signature: '8 to 8, 1x1', shapes: [4x8x8x8], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 15, writes: 16}
    functions.convs.3: {site: functions.convs.3, kind: conv, signature: '8 to 8, 1x1', shapes: [4x8x4x4], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 16, writes: 17}
    functions.convs.4: {site: functions.convs.4, kind: conv, signature: '8 to 8, 1x1', shapes: [4x8x4x4], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 17, writes: 18}
    conv: {site: norm, kind: conv, signature: '8 to 8, 1x1', shapes: [4x8x4x4], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 18, writes: 19}
    norm: {site: norm, kind: instance, signature: 8 channels, shapes: [4x8x4x4], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 19, writes: 20, conv: conv, activation: silu}
    spatial.0: {site: spatial.0, kind: conv, signature: '8 to 8, 1x1', shapes: [4x8x4x4], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 21, writes: 22}
    spatial.3: {site: spatial.3, kind: conv, signature: '8 to 8, 1x1', shapes: [4x8x12x12], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 22, writes: 23}
    spatial.5: {site: spatial.5, kind: conv, signature: '8 to 8, 1x1', shapes: [4x8x6x6], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 23, writes: 24}
    spatial.7: {site: spatial.7, kind: conv, signature: '8 to 8, 1x1', shapes: [4x8x3x3], training: true, autocast: fp32, takes: nchw fp32, runs: nchw fp32, gives: nchw fp32, reads: 24, writes: 25}
  networks:
  - {module: '', method: encode, training: true, autocast: fp32, layout: nchw, returns: [nchw fp32], ranks: [4], weights: fp32, inputs: [4x3x6x6]}
  - {module: spatial, training: true, autocast: fp32, layout: nchw, returns: [nchw fp32], ranks: [4], weights: fp32, inputs: [4x8x4x4]}
  - {module: stem, training: true, autocast: fp32, layout: nchw, returns: [nchw fp32], ranks: [4], weights: fp32, inputs: [4x3x6x6], inner: true}
  - {module: residual, training: true, autocast: fp32, layout: nchw, returns: [nchw fp32], ranks: [4], weights: fp32, inputs: [4x8x6x6], inner: true}
  - {module: functions, training: true, autocast: fp32, layout: nchw, returns: [nchw fp32], ranks: [4], weights: fp32, inputs: [4x8x6x6], inner: true}
  rewrites:
    residual residual: {kind: residual, module: residual, layers: [residual.norm2]}
    bias stem: {kind: bias, module: stem, layers: [stem.0, stem.1]}
    'bias stem #2': {kind: bias, module: stem, layers: [stem.2, stem.3]}
    'bias stem #3': {kind: bias, module: stem, layers: [stem.4, stem.5]}
    bias residual: {kind: bias, module: residual, layers: [residual.conv1, residual.norm1]}
    'bias residual #2': {kind: bias, module: residual, layers: [residual.conv2, residual.norm2]}
    'bias residual #3': {kind: bias, module: residual, layers: [residual.conv4]}
    bias: {kind: bias, module: '', layers: [conv, norm]}
    pad residual.conv1: {kind: pad, module: residual.conv1, layers: [residual.conv1], settings: {channels: [8]}}
    pad functions: {kind: pad, module: functions, layers: [residual.conv4], settings: {channels: [8]}}
    pad spatial.1: {kind: pad, module: spatial.1, layers: [spatial.0], settings: {channels: [8]}}
    interpolate functions: {kind: interpolate, module: functions, layers: [functions.convs.0], settings: {channels: [8]}}
    interpolate spatial.2: {kind: interpolate, module: spatial.2, layers: [spatial.0], settings: {channels: [8]}}
    max_pool functions: {kind: max_pool, module: functions, layers: [functions.convs.1], settings: {channels: [8]}}
    max_pool spatial.4: {kind: max_pool, module: spatial.4, layers: [spatial.3], settings: {channels: [8]}}
    avg_pool functions: {kind: avg_pool, module: functions, layers: [functions.convs.2], settings: {channels: [8]}}
    avg_pool spatial.6: {kind: avg_pool, module: spatial.6, layers: [spatial.5], settings: {channels: [8]}}
    contiguous functions: {kind: contiguous, module: functions, layers: [functions.convs.3, functions.convs.4], settings: {channels: [8], growth: 1}}
    float stem.7: {kind: float, module: stem.7, layers: [stem.7], settings: {channels: [8]}}
    float residual: {kind: float, module: residual, layers: [residual.norm3], settings: {channels: [8]}}

# Shows that the file is whole.
end: true

# An autotune recipe. `autotune show FILE` explains it.
format: 1
model: Generator
precision: bf16-mixed
other_ops: fp32

# Yours to edit. A site is a norm with its convolution; delete its line to run it stock.
# layout: nchw or nhwc. precision: fp32, bf16 or fp16.
# Optional: kernel, fuse, norm_layout, norm_precision.
sites:
  '2': {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  '5': {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  '8': {layout: nhwc, precision: fp32}
  10.body.2: {layout: nchw, precision: fp32}
  10.body.6: {layout: nchw, precision: fp32, kernel: group_norm}
  11.body.2: {layout: nchw, precision: fp32}
  11.body.6: {layout: nchw, precision: fp32, kernel: group_norm}
  12.body.2: {layout: nchw, precision: fp32}
  12.body.6: {layout: nchw, precision: fp32, kernel: group_norm}
  13.body.2: {layout: nchw, precision: fp32}
  13.body.6: {layout: nchw, precision: fp32, kernel: group_norm}
  14.body.2: {layout: nchw, precision: fp32}
  14.body.6: {layout: nchw, precision: fp32, kernel: group_norm}
  15.body.2: {layout: nchw, precision: fp32}
  15.body.6: {layout: nchw, precision: fp32, kernel: group_norm}
  '17': {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  '20': {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  '23': {layout: nhwc, precision: fp32}

# Where it was measured.
environment:
  device: cpu
  device_name: AMD EPYC (family 25)
  torch: 2.14.1+cu130
  threads: 2
  flags:
    instructions: AVX2
    mkldnn.enabled: 'True'

# What was measured, before any edit. Times are in ms, intervals at 95%.
evidence:
  status: tuned
  gain_over_stock: {value: 19.35, low: 12.7, high: 29.46}
  gain_over_best_uniform: {value: 0.9659, low: 0.9218, high: 1.012}
  best_uniform: uniform nchw fp32
  timings:
  - {name: stock, ms: {value: 6261.0, low: 6261.0, high: 6261.0}, samples: 0, abandoned: true}
  - {name: uniform nchw bf16, ms: {value: 6261.0, low: 6261.0, high: 6261.0}, samples: 0, abandoned: true}
  - {name: uniform nhwc bf16, ms: {value: 609.2, low: 609.2, high: 609.2}, samples: 0, abandoned: true}
  - {name: uniform nchw fp32, ms: {value: 304.9, low: 275.0, high: 338.0}, samples: 17, peak_mb: 88.25}
  - {name: uniform nhwc fp32, ms: {value: 423.5, low: 287.6, high: 623.5}, samples: 2, peak_mb: 88.25}
  - {name: recipe, ms: {value: 323.6, low: 283.4, high: 369.4}, samples: 17, peak_mb: 81.57}
  budget_seconds: 60.0
  tuning_seconds: 58.3
  trials: 19
  conversions:
    recipe: 5
  alternatives:
    '1': {nchw fp32 stock: 5.72, nhwc fp32 stock: 6.97, nchw bf16 stock: 'slow: about 141 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 52.3 ms, far behind the best choice'}
    '2': {nchw fp32 stock: 4.1, nchw fp32 group_norm: 'inaccurate: input gradient is off by 8.0e-06 at a mean of 1000 deviations; the bound is 1.5e-06', nhwc fp32 stock: 4.41, nhwc fp32 group_norm: 'slow: about 10.2 ms, far behind the best choice', nhwc fp32 numba: 1.3, nhwc fp32 numba fused: 1.31, nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    '4': {nchw fp32 stock: 12.0, nhwc fp32 stock: 11.4, nchw bf16 stock: 'slow: about 159 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 144 ms, far behind the best choice'}
    '5': {nchw fp32 stock: 1.01, nchw fp32 group_norm: 'inaccurate: input gradient is off by 7.3e-06 at a mean of 1000 deviations; the bound is 3.6e-06', nhwc fp32 stock: 2.02, nhwc fp32 group_norm: 'slow: about 5.04 ms, far behind the best choice', nhwc fp32 numba: 0.575, nhwc fp32 numba fused: 0.572, nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    '7': {nchw fp32 stock: 11.4, nhwc fp32 stock: 10.7, nchw bf16 stock: 'slow: about 159 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 144 ms, far behind the best choice'}
    '8': {nchw fp32 stock: 0.553, nchw fp32 group_norm: 'inaccurate: input gradient is off by 7.7e-06 at a mean of 1000 deviations; the bound is 7.5e-06', nhwc fp32 stock: 0.785, nhwc fp32 group_norm: 'slow: about 2.88 ms, far behind the best choice', nhwc fp32 numba: 0.376, nhwc fp32 numba fused: 0.317, nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    10.body.1: {nchw fp32 stock: 14.4, nhwc fp32 stock: 16.4, nchw bf16 stock: 'slow: about 318 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 288 ms, far behind the best choice'}
    10.body.2: {nchw fp32 stock: 0.553, nchw fp32 group_norm: 'inaccurate: input gradient is off by 7.7e-06 at a mean of 1000 deviations; the bound is 7.5e-06', nhwc fp32 stock: 0.785, nhwc fp32 group_norm: 'slow: about 2.88 ms, far behind the best choice', nhwc fp32 numba: 0.376, nhwc fp32 numba fused: 0.317, nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    10.body.5: {nchw fp32 stock: 14.4, nhwc fp32 stock: 16.4, nchw bf16 stock: 'slow: about 318 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 288 ms, far behind the best choice'}
    10.body.6: {nchw fp32 stock: 0.501, nchw fp32 group_norm: 0.219, nhwc fp32 stock: 0.835, nhwc fp32 group_norm: 'slow: about 2.55 ms, far behind the best choice', nhwc fp32 numba: 0.295, nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    11.body.1: {nchw fp32 stock: 14.4, nhwc fp32 stock: 16.4, nchw bf16 stock: 'slow: about 318 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 288 ms, far behind the best choice'}
    11.body.2: {nchw fp32 stock: 0.553, nchw fp32 group_norm: 'inaccurate: input gradient is off by 7.7e-06 at a mean of 1000 deviations; the bound is 7.5e-06', nhwc fp32 stock: 0.785, nhwc fp32 group_norm: 'slow: about 2.88 ms, far behind the best choice', nhwc fp32 numba: 0.376, nhwc fp32 numba fused: 0.317, nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    11.body.5: {nchw fp32 stock: 14.4, nhwc fp32 stock: 16.4, nchw bf16 stock: 'slow: about 318 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 288 ms, far behind the best choice'}
    11.body.6: {nchw fp32 stock: 0.501, nchw fp32 group_norm: 0.219, nhwc fp32 stock: 0.835, nhwc fp32 group_norm: 'slow: about 2.55 ms, far behind the best choice', nhwc fp32 numba: 0.295, nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    12.body.1: {nchw fp32 stock: 14.4, nhwc fp32 stock: 16.4, nchw bf16 stock: 'slow: about 318 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 288 ms, far behind the best choice'}
    12.body.2: {nchw fp32 stock: 0.553, nchw fp32 group_norm: 'inaccurate: input gradient is off by 7.7e-06 at a mean of 1000 deviations; the bound is 7.5e-06', nhwc fp32 stock: 0.785, nhwc fp32 group_norm: 'slow: about 2.88 ms, far behind the best choice', nhwc fp32 numba: 0.376, nhwc fp32 numba fused: 0.317, nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    12.body.5: {nchw fp32 stock: 14.4, nhwc fp32 stock: 16.4, nchw bf16 stock: 'slow: about 318 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 288 ms, far behind the best choice'}
    12.body.6: {nchw fp32 stock: 0.501, nchw fp32 group_norm: 0.219, nhwc fp32 stock: 0.835, nhwc fp32 group_norm: 'slow: about 2.55 ms, far behind the best choice', nhwc fp32 numba: 0.295, nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    13.body.1: {nchw fp32 stock: 14.4, nhwc fp32 stock: 16.4, nchw bf16 stock: 'slow: about 318 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 288 ms, far behind the best choice'}
    13.body.2: {nchw fp32 stock: 0.553, nchw fp32 group_norm: 'inaccurate: input gradient is off by 7.7e-06 at a mean of 1000 deviations; the bound is 7.5e-06', nhwc fp32 stock: 0.785, nhwc fp32 group_norm: 'slow: about 2.88 ms, far behind the best choice', nhwc fp32 numba: 0.376, nhwc fp32 numba fused: 0.317, nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    13.body.5: {nchw fp32 stock: 14.4, nhwc fp32 stock: 16.4, nchw bf16 stock: 'slow: about 318 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 288 ms, far behind the best choice'}
    13.body.6: {nchw fp32 stock: 0.501, nchw fp32 group_norm: 0.219, nhwc fp32 stock: 0.835, nhwc fp32 group_norm: 'slow: about 2.55 ms, far behind the best choice', nhwc fp32 numba: 0.295, nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    14.body.1: {nchw fp32 stock: 14.4, nhwc fp32 stock: 16.4, nchw bf16 stock: 'slow: about 318 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 288 ms, far behind the best choice'}
    14.body.2: {nchw fp32 stock: 0.553, nchw fp32 group_norm: 'inaccurate: input gradient is off by 7.7e-06 at a mean of 1000 deviations; the bound is 7.5e-06', nhwc fp32 stock: 0.785, nhwc fp32 group_norm: 'slow: about 2.88 ms, far behind the best choice', nhwc fp32 numba: 0.376, nhwc fp32 numba fused: 0.317, nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    14.body.5: {nchw fp32 stock: 14.4, nhwc fp32 stock: 16.4, nchw bf16 stock: 'slow: about 318 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 288 ms, far behind the best choice'}
    14.body.6: {nchw fp32 stock: 0.501, nchw fp32 group_norm: 0.219, nhwc fp32 stock: 0.835, nhwc fp32 group_norm: 'slow: about 2.55 ms, far behind the best choice', nhwc fp32 numba: 0.295, nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    15.body.1: {nchw fp32 stock: 14.4, nhwc fp32 stock: 16.4, nchw bf16 stock: 'slow: about 318 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 288 ms, far behind the best choice'}
    15.body.2: {nchw fp32 stock: 0.553, nchw fp32 group_norm: 'inaccurate: input gradient is off by 7.7e-06 at a mean of 1000 deviations; the bound is 7.5e-06', nhwc fp32 stock: 0.785, nhwc fp32 group_norm: 'slow: about 2.88 ms, far behind the best choice', nhwc fp32 numba: 0.376, nhwc fp32 numba fused: 0.317, nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    15.body.5: {nchw fp32 stock: 14.4, nhwc fp32 stock: 16.4, nchw bf16 stock: 'slow: about 318 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 288 ms, far behind the best choice'}
    15.body.6: {nchw fp32 stock: 0.501, nchw fp32 group_norm: 0.219, nhwc fp32 stock: 0.835, nhwc fp32 group_norm: 'slow: about 2.55 ms, far behind the best choice', nhwc fp32 numba: 0.295, nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    '16': {nchw fp32 stock: 10.1, nhwc fp32 stock: 10.9, nchw bf16 stock: 'slow: about 301 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 143 ms, far behind the best choice'}
    '17': {nchw fp32 stock: 1.01, nchw fp32 group_norm: 'inaccurate: input gradient is off by 7.3e-06 at a mean of 1000 deviations; the bound is 3.6e-06', nhwc fp32 stock: 2.02, nhwc fp32 group_norm: 'slow: about 5.04 ms, far behind the best choice', nhwc fp32 numba: 0.575, nhwc fp32 numba fused: 0.572, nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    '19': {nchw fp32 stock: 11.5, nhwc fp32 stock: 11.7, nchw bf16 stock: 'slow: about 333 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 161 ms, far behind the best choice'}
    '20': {nchw fp32 stock: 4.1, nchw fp32 group_norm: 'inaccurate: input gradient is off by 8.0e-06 at a mean of 1000 deviations; the bound is 1.5e-06', nhwc fp32 stock: 4.41, nhwc fp32 group_norm: 'slow: about 10.2 ms, far behind the best choice', nhwc fp32 numba: 1.3, nhwc fp32 numba fused: 1.31, nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    '23': {nchw fp32 stock: 25.7, nhwc fp32 stock: 21.5, nchw bf16 stock: 'slow: about 339 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 368 ms, far behind the best choice'}

# What was seen of the model. Not for editing.
trace:
  layers:
    '1': {site: '2', kind: conv, signature: '3 to 32, 7x7', shapes: [2x3x134x134], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 0, writes: 1}
    '2': {site: '2', kind: instance, signature: 32 channels, shapes: [2x32x128x128], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 1, writes: 2, conv: '1', activation: relu}
    '4': {site: '5', kind: conv, signature: '32 to 64, 3x3', shapes: [2x32x128x128], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 2, writes: 3}
    '5': {site: '5', kind: instance, signature: 64 channels, shapes: [2x64x64x64], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 3, writes: 4, conv: '4', activation: relu}
    '7': {site: '8', kind: conv, signature: '64 to 128, 3x3', shapes: [2x64x64x64], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 4, writes: 5}
    '8': {site: '8', kind: instance, signature: 128 channels, shapes: [2x128x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 5, writes: 6, conv: '7', activation: relu}
    10.body.1: {site: 10.body.2, kind: conv, signature: '128 to 128, 3x3', shapes: [2x128x34x34], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 6, writes: 7}
    10.body.2: {site: 10.body.2, kind: instance, signature: 128 channels, shapes: [2x128x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 7, writes: 8, conv: 10.body.1, activation: relu}
    10.body.5: {site: 10.body.6, kind: conv, signature: '128 to 128, 3x3', shapes: [2x128x34x34], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 8, writes: 9}
    10.body.6: {site: 10.body.6, kind: instance, signature: 128 channels, shapes: [2x128x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 9, writes: 6, conv: 10.body.5}
    11.body.1: {site: 11.body.2, kind: conv, signature: '128 to 128, 3x3', shapes: [2x128x34x34], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 6, writes: 10}
    11.body.2: {site: 11.body.2, kind: instance, signature: 128 channels, shapes: [2x128x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 10, writes: 11, conv: 11.body.1, activation: relu}
    11.body.5: {site: 11.body.6, kind: conv, signature: '128 to 128, 3x3', shapes: [2x128x34x34], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 11, writes: 12}
    11.body.6: {site: 11.body.6, kind: instance, signature: 128 channels, shapes: [2x128x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 12, writes: 6, conv: 11.body.5}
    12.body.1: {site: 12.body.2, kind: conv, signature: '128 to 128, 3x3', shapes: [2x128x34x34], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 6, writes: 13}
    12.body.2: {site: 12.body.2, kind: instance, signature: 128 channels, shapes: [2x128x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 13, writes: 14, conv: 12.body.1, activation: relu}
    12.body.5: {site: 12.body.6, kind: conv, signature: '128 to 128, 3x3', shapes: [2x128x34x34], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 14, writes: 15}
    12.body.6: {site: 12.body.6, kind: instance, signature: 128 channels, shapes: [2x128x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 15, writes: 6, conv: 12.body.5}
    13.body.1: {site: 13.body.2, kind: conv, signature: '128 to 128, 3x3', shapes: [2x128x34x34], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 6, writes: 16}
    13.body.2: {site: 13.body.2, kind: instance, signature: 128 channels, shapes: [2x128x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 16, writes: 17, conv: 13.body.1, activation: relu}
    13.body.5: {site: 13.body.6, kind: conv, signature: '128 to 128, 3x3', shapes: [2x128x34x34], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 17, writes: 18}
    13.body.6: {site: 13.body.6, kind: instance, signature: 128 channels, shapes: [2x128x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 18, writes: 6, conv: 13.body.5}
    14.body.1: {site: 14.body.2, kind: conv, signature: '128 to 128, 3x3', shapes: [2x128x34x34], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 6, writes: 19}
    14.body.2: {site: 14.body.2, kind: instance, signature: 128 channels, shapes: [2x128x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 19, writes: 20, conv: 14.body.1, activation: relu}
    14.body.5: {site: 14.body.6, kind: conv, signature: '128 to 128, 3x3', shapes: [2x128x34x34], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 20, writes: 21}
    14.body.6: {site: 14.body.6, kind: instance, signature: 128 channels, shapes: [2x128x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 21, writes: 6, conv: 14.body.5}
    15.body.1: {site: 15.body.2, kind: conv, signature: '128 to 128, 3x3', shapes: [2x128x34x34], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 6, writes: 22}
    15.body.2: {site: 15.body.2, kind: instance, signature: 128 channels, shapes: [2x128x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 22, writes: 23, conv: 15.body.1, activation: relu}
    15.body.5: {site: 15.body.6, kind: conv, signature: '128 to 128, 3x3', shapes: [2x128x34x34], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 23, writes: 24}
    15.body.6: {site: 15.body.6, kind: instance, signature: 128 channels, shapes: [2x128x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 24, writes: 6, conv: 15.body.5}
    '16': {site: '17', kind: conv, signature: '128 to 64, 3x3', shapes: [2x128x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 6, writes: 25}
    '17': {site: '17', kind: instance, signature: 64 channels, shapes: [2x64x64x64], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 25, writes: 26, conv: '16', activation: relu}
    '19': {site: '20', kind: conv, signature: '64 to 32, 3x3', shapes: [2x64x64x64], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 26, writes: 27}
    '20': {site: '20', kind: instance, signature: 32 channels, shapes: [2x32x128x128], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 27, writes: 28, conv: '19', activation: relu}
    '23': {site: '23', kind: conv, signature: '32 to 3, 7x7', shapes: [2x32x134x134], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 28, writes: 29}
  networks:
  - {module: '', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [2x3x128x128]}
  - {module: '10', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [2x128x32x32], inner: true}
  - {module: 10.body, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [2x128x32x32], inner: true}
  - {module: '11', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [2x128x32x32], inner: true}
  - {module: 11.body, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [2x128x32x32], inner: true}
  - {module: '12', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [2x128x32x32], inner: true}
  - {module: 12.body, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [2x128x32x32], inner: true}
  - {module: '13', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [2x128x32x32], inner: true}
  - {module: 13.body, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [2x128x32x32], inner: true}
  - {module: '14', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [2x128x32x32], inner: true}
  - {module: 14.body, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [2x128x32x32], inner: true}
  - {module: '15', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [2x128x32x32], inner: true}
  - {module: 15.body, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [2x128x32x32], inner: true}

# Shows that the file is whole.
end: true

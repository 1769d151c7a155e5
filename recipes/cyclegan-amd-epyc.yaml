# An autotune recipe. `autotune show FILE` explains it.
format: 2
model: Generator
precision: bf16-mixed

# Yours to edit. A site is a norm with its convolution; delete its line to run it stock.
# layout: nchw or nhwc. precision: fp32, bf16 or fp16.
# Optional: kernel, conv_kernel, fuse, norm_layout, norm_precision.
sites:
  '2': {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  '5': {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  '8': {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  10.body.2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  10.body.6: {layout: nhwc, precision: bf16, kernel: numba}
  11.body.2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  11.body.6: {layout: nhwc, precision: bf16, kernel: numba}
  12.body.2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  12.body.6: {layout: nhwc, precision: bf16, kernel: numba}
  13.body.2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  13.body.6: {layout: nhwc, precision: bf16, kernel: numba}
  14.body.2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  14.body.6: {layout: nhwc, precision: bf16, kernel: numba}
  15.body.2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  15.body.6: {layout: nhwc, precision: bf16, kernel: numba}
  '17': {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  '20': {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  '23': {layout: nhwc, precision: bf16}

# Ops between sites that are fused or kept in NHWC. Delete a name to run those ops stock.
rewrites:
- residual 10
- residual 11
- residual 12
- residual 13
- residual 14
- residual 15
- bias
- 'bias #2'
- 'bias #3'
- bias 10.body
- 'bias 10.body #2'
- bias 11.body
- 'bias 11.body #2'
- bias 12.body
- 'bias 12.body #2'
- bias 13.body
- 'bias 13.body #2'
- bias 14.body
- 'bias 14.body #2'
- bias 15.body
- 'bias 15.body #2'
- 'bias #4'
- 'bias #5'
- pad 10.body.0
- pad 10.body.4
- pad 11.body.0
- pad 11.body.4
- pad 12.body.0
- pad 12.body.4
- pad 13.body.0
- pad 13.body.4
- pad 14.body.0
- pad 14.body.4
- pad 15.body.0
- pad 15.body.4
- pad 22

# Where it was measured.
environment:
  device: cpu
  device_name: AMD EPYC (family 26)
  torch: 2.14.1+cu130
  threads: 2
  flags:
    instructions: AVX512
    mkldnn.enabled: 'True'
    float32_matmul_precision: highest
    deterministic_algorithms: 'False'

# What was measured, before any edit. Times are in ms, intervals at 95%.
evidence:
  status: tuned
  gain_over_stock: {value: 1.203, low: 1.177, high: 1.23}
  gain_over_best_uniform: {value: 1.203, low: 1.177, high: 1.23}
  best_uniform: uniform nchw bf16
  timings:
  - {name: stock, ms: {value: 92.12, low: 89.17, high: 95.16}, samples: 27, peak_mb: 65.5}
  - {name: uniform nchw bf16, ms: {value: 92.12, low: 89.17, high: 95.16}, samples: 27, peak_mb: 65.5}
  - {name: uniform nhwc bf16, ms: {value: 115.3, low: 112.0, high: 118.6}, samples: 17, peak_mb: 65.5}
  - {name: uniform nchw fp32, ms: {value: 158.2, low: 148.1, high: 169.0}, samples: 3, peak_mb: 88.25}
  - {name: uniform nhwc fp32, ms: {value: 169.9, low: 159.4, high: 181.1}, samples: 3, peak_mb: 88.25}
  - {name: recipe, ms: {value: 76.18, low: 72.58, high: 79.96}, samples: 27, peak_mb: 40.26}
  budget_seconds: 300.0
  tuning_seconds: 30.8
  trials: 14
  conversions:
    stock: 0
    recipe: 2
  alternatives:
    '1': {nchw fp32 stock: 4.26, nhwc fp32 stock: 2.03, nchw bf16 stock: 1.75, nhwc bf16 stock: 1.37}
    '2': {nchw fp32 group_norm: 0.316, nhwc fp32 numba fused: 1.34, nchw bf16 stock: 0.43, nchw bf16 group_norm: 0.386, nhwc bf16 stock: 0.927, nhwc bf16 numba fused: 0.421, nchw fp32 stock: 'slow: about 2.05 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 3.21 ms, far behind the best choice', nhwc fp32 group_norm: 'slow: about 3.37 ms, far behind the best choice', nhwc bf16 group_norm: 'slow: about 14.1 ms, far behind the best choice'}
    '4': {nchw fp32 stock: 3.49, nhwc fp32 stock: 2.66, nchw bf16 stock: 2.54, nhwc bf16 stock: 1.59}
    '5': {nchw fp32 stock: 0.504, nchw fp32 group_norm: 0.189, nhwc fp32 stock: 0.75, nhwc fp32 group_norm: 1.18, nhwc fp32 numba fused: 0.192, nchw bf16 stock: 0.213, nchw bf16 group_norm: 0.195, nhwc bf16 stock: 0.384, nhwc bf16 numba fused: 0.152, nhwc bf16 group_norm: 'slow: about 7.23 ms, far behind the best choice'}
    '7': {nchw fp32 stock: 3.04, nhwc fp32 stock: 2.64, nchw bf16 stock: 2.03, nhwc bf16 stock: 1.68}
    '8': {nchw fp32 stock: 0.232, nchw fp32 group_norm: 0.078, nhwc fp32 stock: 0.374, nhwc fp32 group_norm: 0.385, nhwc fp32 numba fused: 0.124, nchw bf16 stock: 0.128, nchw bf16 group_norm: 0.106, nhwc bf16 stock: 0.226, nhwc bf16 numba fused: 0.118, nhwc bf16 group_norm: 'slow: about 2.96 ms, far behind the best choice'}
    10.body.1: {nchw fp32 stock: 5.87, nhwc fp32 stock: 5.1, nchw bf16 stock: 3.26, nhwc bf16 stock: 3.24}
    10.body.2: {nchw fp32 stock: 0.232, nchw fp32 group_norm: 0.078, nhwc fp32 stock: 0.374, nhwc fp32 group_norm: 0.385, nhwc fp32 numba fused: 0.124, nchw bf16 stock: 0.128, nchw bf16 group_norm: 0.106, nhwc bf16 stock: 0.226, nhwc bf16 numba fused: 0.118, nhwc bf16 group_norm: 'slow: about 2.96 ms, far behind the best choice'}
    10.body.5: {nchw fp32 stock: 5.87, nhwc fp32 stock: 5.1, nchw bf16 stock: 3.26, nhwc bf16 stock: 3.24}
    10.body.6: {nchw fp32 stock: 0.243, nchw fp32 group_norm: 0.0769, nhwc fp32 stock: 0.381, nhwc fp32 group_norm: 0.423, nhwc fp32 numba: 0.106, nchw bf16 stock: 0.139, nchw bf16 group_norm: 0.095, nhwc bf16 stock: 0.216, nhwc bf16 numba: 0.087, nhwc bf16 group_norm: 'slow: about 3.53 ms, far behind the best choice'}
    11.body.1: {nchw fp32 stock: 5.87, nhwc fp32 stock: 5.1, nchw bf16 stock: 3.26, nhwc bf16 stock: 3.24}
    11.body.2: {nchw fp32 stock: 0.232, nchw fp32 group_norm: 0.078, nhwc fp32 stock: 0.374, nhwc fp32 group_norm: 0.385, nhwc fp32 numba fused: 0.124, nchw bf16 stock: 0.128, nchw bf16 group_norm: 0.106, nhwc bf16 stock: 0.226, nhwc bf16 numba fused: 0.118, nhwc bf16 group_norm: 'slow: about 2.96 ms, far behind the best choice'}
    11.body.5: {nchw fp32 stock: 5.87, nhwc fp32 stock: 5.1, nchw bf16 stock: 3.26, nhwc bf16 stock: 3.24}
    11.body.6: {nchw fp32 stock: 0.243, nchw fp32 group_norm: 0.0769, nhwc fp32 stock: 0.381, nhwc fp32 group_norm: 0.423, nhwc fp32 numba: 0.106, nchw bf16 stock: 0.139, nchw bf16 group_norm: 0.095, nhwc bf16 stock: 0.216, nhwc bf16 numba: 0.087, nhwc bf16 group_norm: 'slow: about 3.53 ms, far behind the best choice'}
    12.body.1: {nchw fp32 stock: 5.87, nhwc fp32 stock: 5.1, nchw bf16 stock: 3.26, nhwc bf16 stock: 3.24}
    12.body.2: {nchw fp32 stock: 0.232, nchw fp32 group_norm: 0.078, nhwc fp32 stock: 0.374, nhwc fp32 group_norm: 0.385, nhwc fp32 numba fused: 0.124, nchw bf16 stock: 0.128, nchw bf16 group_norm: 0.106, nhwc bf16 stock: 0.226, nhwc bf16 numba fused: 0.118, nhwc bf16 group_norm: 'slow: about 2.96 ms, far behind the best choice'}
    12.body.5: {nchw fp32 stock: 5.87, nhwc fp32 stock: 5.1, nchw bf16 stock: 3.26, nhwc bf16 stock: 3.24}
    12.body.6: {nchw fp32 stock: 0.243, nchw fp32 group_norm: 0.0769, nhwc fp32 stock: 0.381, nhwc fp32 group_norm: 0.423, nhwc fp32 numba: 0.106, nchw bf16 stock: 0.139, nchw bf16 group_norm: 0.095, nhwc bf16 stock: 0.216, nhwc bf16 numba: 0.087, nhwc bf16 group_norm: 'slow: about 3.53 ms, far behind the best choice'}
    13.body.1: {nchw fp32 stock: 5.87, nhwc fp32 stock: 5.1, nchw bf16 stock: 3.26, nhwc bf16 stock: 3.24}
    13.body.2: {nchw fp32 stock: 0.232, nchw fp32 group_norm: 0.078, nhwc fp32 stock: 0.374, nhwc fp32 group_norm: 0.385, nhwc fp32 numba fused: 0.124, nchw bf16 stock: 0.128, nchw bf16 group_norm: 0.106, nhwc bf16 stock: 0.226, nhwc bf16 numba fused: 0.118, nhwc bf16 group_norm: 'slow: about 2.96 ms, far behind the best choice'}
    13.body.5: {nchw fp32 stock: 5.87, nhwc fp32 stock: 5.1, nchw bf16 stock: 3.26, nhwc bf16 stock: 3.24}
    13.body.6: {nchw fp32 stock: 0.243, nchw fp32 group_norm: 0.0769, nhwc fp32 stock: 0.381, nhwc fp32 group_norm: 0.423, nhwc fp32 numba: 0.106, nchw bf16 stock: 0.139, nchw bf16 group_norm: 0.095, nhwc bf16 stock: 0.216, nhwc bf16 numba: 0.087, nhwc bf16 group_norm: 'slow: about 3.53 ms, far behind the best choice'}
    14.body.1: {nchw fp32 stock: 5.87, nhwc fp32 stock: 5.1, nchw bf16 stock: 3.26, nhwc bf16 stock: 3.24}
    14.body.2: {nchw fp32 stock: 0.232, nchw fp32 group_norm: 0.078, nhwc fp32 stock: 0.374, nhwc fp32 group_norm: 0.385, nhwc fp32 numba fused: 0.124, nchw bf16 stock: 0.128, nchw bf16 group_norm: 0.106, nhwc bf16 stock: 0.226, nhwc bf16 numba fused: 0.118, nhwc bf16 group_norm: 'slow: about 2.96 ms, far behind the best choice'}
    14.body.5: {nchw fp32 stock: 5.87, nhwc fp32 stock: 5.1, nchw bf16 stock: 3.26, nhwc bf16 stock: 3.24}
    14.body.6: {nchw fp32 stock: 0.243, nchw fp32 group_norm: 0.0769, nhwc fp32 stock: 0.381, nhwc fp32 group_norm: 0.423, nhwc fp32 numba: 0.106, nchw bf16 stock: 0.139, nchw bf16 group_norm: 0.095, nhwc bf16 stock: 0.216, nhwc bf16 numba: 0.087, nhwc bf16 group_norm: 'slow: about 3.53 ms, far behind the best choice'}
    15.body.1: {nchw fp32 stock: 5.87, nhwc fp32 stock: 5.1, nchw bf16 stock: 3.26, nhwc bf16 stock: 3.24}
    15.body.2: {nchw fp32 stock: 0.232, nchw fp32 group_norm: 0.078, nhwc fp32 stock: 0.374, nhwc fp32 group_norm: 0.385, nhwc fp32 numba fused: 0.124, nchw bf16 stock: 0.128, nchw bf16 group_norm: 0.106, nhwc bf16 stock: 0.226, nhwc bf16 numba fused: 0.118, nhwc bf16 group_norm: 'slow: about 2.96 ms, far behind the best choice'}
    15.body.5: {nchw fp32 stock: 5.87, nhwc fp32 stock: 5.1, nchw bf16 stock: 3.26, nhwc bf16 stock: 3.24}
    15.body.6: {nchw fp32 stock: 0.243, nchw fp32 group_norm: 0.0769, nhwc fp32 stock: 0.381, nhwc fp32 group_norm: 0.423, nhwc fp32 numba: 0.106, nchw bf16 stock: 0.139, nchw bf16 group_norm: 0.095, nhwc bf16 stock: 0.216, nhwc bf16 numba: 0.087, nhwc bf16 group_norm: 'slow: about 3.53 ms, far behind the best choice'}
    '16': {nchw fp32 stock: 2.98, nhwc fp32 stock: 2.93, nchw bf16 stock: 2.33, nhwc bf16 stock: 2.58}
    '17': {nchw fp32 stock: 0.504, nchw fp32 group_norm: 0.189, nhwc fp32 stock: 0.75, nhwc fp32 group_norm: 1.18, nhwc fp32 numba fused: 0.192, nchw bf16 stock: 0.213, nchw bf16 group_norm: 0.195, nhwc bf16 stock: 0.384, nhwc bf16 numba fused: 0.152, nhwc bf16 group_norm: 'slow: about 7.23 ms, far behind the best choice'}
    '19': {nchw fp32 stock: 9.34, nhwc fp32 stock: 3.28, nchw bf16 stock: 3.98, nhwc bf16 stock: 3.44}
    '20': {nchw fp32 group_norm: 0.316, nhwc fp32 numba fused: 1.34, nchw bf16 stock: 0.43, nchw bf16 group_norm: 0.386, nhwc bf16 stock: 0.927, nhwc bf16 numba fused: 0.421, nchw fp32 stock: 'slow: about 2.05 ms, far behind the best choice', nhwc fp32 stock: 'slow: about 3.21 ms, far behind the best choice', nhwc fp32 group_norm: 'slow: about 3.37 ms, far behind the best choice', nhwc bf16 group_norm: 'slow: about 14.1 ms, far behind the best choice'}
    '23': {nchw fp32 stock: 16.7, nhwc fp32 stock: 10.2, nchw bf16 stock: 8.69, nhwc bf16 stock: 6.04}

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
  - {module: '', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [2x3x128x128]}
  - {module: '10', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [2x128x32x32], inner: true}
  - {module: 10.body, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [2x128x32x32], inner: true}
  - {module: '11', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [2x128x32x32], inner: true}
  - {module: 11.body, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [2x128x32x32], inner: true}
  - {module: '12', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [2x128x32x32], inner: true}
  - {module: 12.body, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [2x128x32x32], inner: true}
  - {module: '13', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [2x128x32x32], inner: true}
  - {module: 13.body, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [2x128x32x32], inner: true}
  - {module: '14', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [2x128x32x32], inner: true}
  - {module: 14.body, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [2x128x32x32], inner: true}
  - {module: '15', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [2x128x32x32], inner: true}
  - {module: 15.body, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [2x128x32x32], inner: true}
  rewrites:
    residual 10: {kind: residual, module: '10', layers: [10.body.6]}
    residual 11: {kind: residual, module: '11', layers: [11.body.6]}
    residual 12: {kind: residual, module: '12', layers: [12.body.6]}
    residual 13: {kind: residual, module: '13', layers: [13.body.6]}
    residual 14: {kind: residual, module: '14', layers: [14.body.6]}
    residual 15: {kind: residual, module: '15', layers: [15.body.6]}
    bias: {kind: bias, module: '', layers: ['1', '2']}
    'bias #2': {kind: bias, module: '', layers: ['4', '5']}
    'bias #3': {kind: bias, module: '', layers: ['7', '8']}
    bias 10.body: {kind: bias, module: 10.body, layers: [10.body.1, 10.body.2]}
    'bias 10.body #2': {kind: bias, module: 10.body, layers: [10.body.5, 10.body.6]}
    bias 11.body: {kind: bias, module: 11.body, layers: [11.body.1, 11.body.2]}
    'bias 11.body #2': {kind: bias, module: 11.body, layers: [11.body.5, 11.body.6]}
    bias 12.body: {kind: bias, module: 12.body, layers: [12.body.1, 12.body.2]}
    'bias 12.body #2': {kind: bias, module: 12.body, layers: [12.body.5, 12.body.6]}
    bias 13.body: {kind: bias, module: 13.body, layers: [13.body.1, 13.body.2]}
    'bias 13.body #2': {kind: bias, module: 13.body, layers: [13.body.5, 13.body.6]}
    bias 14.body: {kind: bias, module: 14.body, layers: [14.body.1, 14.body.2]}
    'bias 14.body #2': {kind: bias, module: 14.body, layers: [14.body.5, 14.body.6]}
    bias 15.body: {kind: bias, module: 15.body, layers: [15.body.1, 15.body.2]}
    'bias 15.body #2': {kind: bias, module: 15.body, layers: [15.body.5, 15.body.6]}
    'bias #4': {kind: bias, module: '', layers: ['16', '17']}
    'bias #5': {kind: bias, module: '', layers: ['19', '20']}
    pad 10.body.0: {kind: pad, module: 10.body.0, layers: ['8', 10.body.1], settings: {channels: [128], narrows: 1}}
    pad 10.body.4: {kind: pad, module: 10.body.4, layers: [10.body.2, 10.body.5], settings: {channels: [128], narrows: 1}}
    pad 11.body.0: {kind: pad, module: 11.body.0, layers: [10.body.6, 11.body.1], settings: {channels: [128], narrows: 1}}
    pad 11.body.4: {kind: pad, module: 11.body.4, layers: [11.body.2, 11.body.5], settings: {channels: [128], narrows: 1}}
    pad 12.body.0: {kind: pad, module: 12.body.0, layers: [11.body.6, 12.body.1], settings: {channels: [128], narrows: 1}}
    pad 12.body.4: {kind: pad, module: 12.body.4, layers: [12.body.2, 12.body.5], settings: {channels: [128], narrows: 1}}
    pad 13.body.0: {kind: pad, module: 13.body.0, layers: [12.body.6, 13.body.1], settings: {channels: [128], narrows: 1}}
    pad 13.body.4: {kind: pad, module: 13.body.4, layers: [13.body.2, 13.body.5], settings: {channels: [128], narrows: 1}}
    pad 14.body.0: {kind: pad, module: 14.body.0, layers: [13.body.6, 14.body.1], settings: {channels: [128], narrows: 1}}
    pad 14.body.4: {kind: pad, module: 14.body.4, layers: [14.body.2, 14.body.5], settings: {channels: [128], narrows: 1}}
    pad 15.body.0: {kind: pad, module: 15.body.0, layers: [14.body.6, 15.body.1], settings: {channels: [128], narrows: 1}}
    pad 15.body.4: {kind: pad, module: 15.body.4, layers: [15.body.2, 15.body.5], settings: {channels: [128], narrows: 1}}
    pad 22: {kind: pad, module: '22', layers: ['20', '23'], settings: {channels: [32], narrows: 1}}

# Shows that the file is whole.
end: true

# An autotune recipe. `autotune show FILE` explains it.
format: 1
model: Generator
precision: bf16-mixed
convert_weights: true

# Yours to edit. A site is a norm with its convolution; delete its line to run it stock.
# layout: nchw or nhwc. precision: fp32, bf16 or fp16.
# Optional: kernel, conv_kernel, fuse, norm_layout, norm_precision.
sites:
  '2': {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  '5': {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  '8': {layout: nhwc, precision: bf16, kernel: numba, fuse: true, norm_precision: fp32}
  10.body.2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  10.body.6: {layout: nhwc, precision: bf16, kernel: numba, norm_precision: fp32}
  11.body.2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  11.body.6: {layout: nhwc, precision: bf16, kernel: numba, norm_precision: fp32}
  12.body.2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  12.body.6: {layout: nhwc, precision: bf16, kernel: numba, norm_precision: fp32}
  13.body.2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  13.body.6: {layout: nhwc, precision: bf16, kernel: numba, norm_precision: fp32}
  14.body.2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  14.body.6: {layout: nhwc, precision: bf16, kernel: numba, norm_precision: fp32}
  15.body.2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  15.body.6: {layout: nhwc, precision: bf16, kernel: numba, norm_precision: fp32}
  '17': {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  '20': {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  '23': {layout: nhwc, precision: bf16}

# Where it was measured.
environment:
  device: cpu
  device_name: AMD EPYC (family 25)
  torch: 2.14.1+cu130
  threads: 2
  flags:
    instructions: AVX512
    mkldnn.enabled: 'True'

# What was measured, before any edit. Times are in ms, intervals at 95%.
evidence:
  status: tuned
  gain_over_stock: {value: 1.123, low: 1.101, high: 1.146}
  gain_over_best_uniform: {value: 1.123, low: 1.101, high: 1.146}
  best_uniform: uniform nchw bf16
  timings:
  - {name: stock, ms: {value: 148.6, low: 141.7, high: 155.9}, samples: 22, peak_mb: 65.5}
  - {name: uniform nchw bf16, ms: {value: 148.6, low: 141.7, high: 155.9}, samples: 22, peak_mb: 65.5}
  - {name: uniform nhwc bf16, ms: {value: 170.7, low: 163.3, high: 178.5}, samples: 22, peak_mb: 65.5}
  - {name: uniform nchw fp32, ms: {value: 220.0, low: 191.5, high: 252.7}, samples: 2, peak_mb: 88.25}
  - {name: uniform nhwc fp32, ms: {value: 279.9, low: 279.9, high: 279.9}, samples: 0, abandoned: true}
  - {name: recipe, ms: {value: 132.7, low: 125.9, high: 139.8}, samples: 22, peak_mb: 63.54}
  budget_seconds: 60.0
  tuning_seconds: 54.9
  trials: 17
  conversions:
    stock: 0
    recipe: 2
  alternatives:
    '1': {nchw fp32 stock: 7.04, nhwc fp32 stock: 3.81, nchw bf16 stock: 3.24, nhwc bf16 stock: 2.61}
    '2': {nchw fp32 stock: 'slow: about 2.31 ms, far behind the best choice', nchw fp32 group_norm: 'inaccurate: input gradient is off by 1.8e-05 at a mean of 100 deviations; the bound is 1.7e-05', nhwc fp32 stock: 'slow: about 3.86 ms, far behind the best choice', nhwc fp32 group_norm: 'slow: about 8.1 ms, far behind the best choice', nhwc fp32 numba: 0.838, nhwc fp32 numba fused: 0.866, nchw bf16 stock: 0.582, nchw bf16 group_norm: 0.447, nhwc bf16 stock: 1.04, nhwc bf16 group_norm: 'slow: about 17.5 ms, far behind the best choice', nhwc bf16 numba: 0.388, nhwc bf16 numba fused: 0.4}
    '4': {nchw fp32 stock: 10.9, nhwc fp32 stock: 5.54, nchw bf16 stock: 4.69, nhwc bf16 stock: 2.95}
    '5': {nchw fp32 stock: 0.969, nchw fp32 group_norm: 'inaccurate: input gradient is off by 7.3e-06 at a mean of 1000 deviations; the bound is 4.4e-06', nhwc fp32 stock: 1.27, nhwc fp32 group_norm: 'slow: about 3.73 ms, far behind the best choice', nhwc fp32 numba: 0.237, nhwc fp32 numba fused: 0.505, nchw bf16 stock: 0.409, nchw bf16 group_norm: 0.304, nhwc bf16 stock: 0.713, nhwc bf16 group_norm: 'slow: about 9.47 ms, far behind the best choice', nhwc bf16 numba: 0.373, nhwc bf16 numba fused: 0.364}
    '7': {nchw fp32 stock: 7.15, nhwc fp32 stock: 6.23, nchw bf16 stock: 3.95, nhwc bf16 stock: 3.28}
    '8': {nchw fp32 stock: 0.468, nchw fp32 group_norm: 0.231, nhwc fp32 stock: 0.551, nhwc fp32 group_norm: 1.43, nhwc fp32 numba: 0.226, nhwc fp32 numba fused: 0.197, nchw bf16 stock: 0.199, nchw bf16 group_norm: 0.183, nhwc bf16 stock: 0.38, nhwc bf16 group_norm: 'slow: about 3.62 ms, far behind the best choice', nhwc bf16 numba: 0.155, nhwc bf16 numba fused: 0.175}
    10.body.1: {nchw fp32 stock: 18.4, nhwc fp32 stock: 17.8, nchw bf16 stock: 5.42, nhwc bf16 stock: 4.86}
    10.body.2: {nchw fp32 stock: 0.468, nchw fp32 group_norm: 0.231, nhwc fp32 stock: 0.551, nhwc fp32 group_norm: 1.43, nhwc fp32 numba: 0.226, nhwc fp32 numba fused: 0.197, nchw bf16 stock: 0.199, nchw bf16 group_norm: 0.183, nhwc bf16 stock: 0.38, nhwc bf16 group_norm: 'slow: about 3.62 ms, far behind the best choice', nhwc bf16 numba: 0.155, nhwc bf16 numba fused: 0.175}
    10.body.5: {nchw fp32 stock: 18.4, nhwc fp32 stock: 17.8, nchw bf16 stock: 5.42, nhwc bf16 stock: 4.86}
    10.body.6: {nchw fp32 stock: 0.465, nchw fp32 group_norm: 'inaccurate: input gradient is off by 1.5e-05 at a mean of 1000 deviations; the bound is 9.5e-06', nhwc fp32 stock: 0.458, nhwc fp32 group_norm: 1.18, nhwc fp32 numba: 0.173, nchw bf16 stock: 0.199, nchw bf16 group_norm: 0.172, nhwc bf16 stock: 0.398, nhwc bf16 group_norm: 'slow: about 4.38 ms, far behind the best choice', nhwc bf16 numba: 0.259}
    11.body.1: {nchw fp32 stock: 18.4, nhwc fp32 stock: 17.8, nchw bf16 stock: 5.42, nhwc bf16 stock: 4.86}
    11.body.2: {nchw fp32 stock: 0.468, nchw fp32 group_norm: 0.231, nhwc fp32 stock: 0.551, nhwc fp32 group_norm: 1.43, nhwc fp32 numba: 0.226, nhwc fp32 numba fused: 0.197, nchw bf16 stock: 0.199, nchw bf16 group_norm: 0.183, nhwc bf16 stock: 0.38, nhwc bf16 group_norm: 'slow: about 3.62 ms, far behind the best choice', nhwc bf16 numba: 0.155, nhwc bf16 numba fused: 0.175}
    11.body.5: {nchw fp32 stock: 18.4, nhwc fp32 stock: 17.8, nchw bf16 stock: 5.42, nhwc bf16 stock: 4.86}
    11.body.6: {nchw fp32 stock: 0.465, nchw fp32 group_norm: 'inaccurate: input gradient is off by 1.5e-05 at a mean of 1000 deviations; the bound is 9.5e-06', nhwc fp32 stock: 0.458, nhwc fp32 group_norm: 1.18, nhwc fp32 numba: 0.173, nchw bf16 stock: 0.199, nchw bf16 group_norm: 0.172, nhwc bf16 stock: 0.398, nhwc bf16 group_norm: 'slow: about 4.38 ms, far behind the best choice', nhwc bf16 numba: 0.259}
    12.body.1: {nchw fp32 stock: 18.4, nhwc fp32 stock: 17.8, nchw bf16 stock: 5.42, nhwc bf16 stock: 4.86}
    12.body.2: {nchw fp32 stock: 0.468, nchw fp32 group_norm: 0.231, nhwc fp32 stock: 0.551, nhwc fp32 group_norm: 1.43, nhwc fp32 numba: 0.226, nhwc fp32 numba fused: 0.197, nchw bf16 stock: 0.199, nchw bf16 group_norm: 0.183, nhwc bf16 stock: 0.38, nhwc bf16 group_norm: 'slow: about 3.62 ms, far behind the best choice', nhwc bf16 numba: 0.155, nhwc bf16 numba fused: 0.175}
    12.body.5: {nchw fp32 stock: 18.4, nhwc fp32 stock: 17.8, nchw bf16 stock: 5.42, nhwc bf16 stock: 4.86}
    12.body.6: {nchw fp32 stock: 0.465, nchw fp32 group_norm: 'inaccurate: input gradient is off by 1.5e-05 at a mean of 1000 deviations; the bound is 9.5e-06', nhwc fp32 stock: 0.458, nhwc fp32 group_norm: 1.18, nhwc fp32 numba: 0.173, nchw bf16 stock: 0.199, nchw bf16 group_norm: 0.172, nhwc bf16 stock: 0.398, nhwc bf16 group_norm: 'slow: about 4.38 ms, far behind the best choice', nhwc bf16 numba: 0.259}
    13.body.1: {nchw fp32 stock: 18.4, nhwc fp32 stock: 17.8, nchw bf16 stock: 5.42, nhwc bf16 stock: 4.86}
    13.body.2: {nchw fp32 stock: 0.468, nchw fp32 group_norm: 0.231, nhwc fp32 stock: 0.551, nhwc fp32 group_norm: 1.43, nhwc fp32 numba: 0.226, nhwc fp32 numba fused: 0.197, nchw bf16 stock: 0.199, nchw bf16 group_norm: 0.183, nhwc bf16 stock: 0.38, nhwc bf16 group_norm: 'slow: about 3.62 ms, far behind the best choice', nhwc bf16 numba: 0.155, nhwc bf16 numba fused: 0.175}
    13.body.5: {nchw fp32 stock: 18.4, nhwc fp32 stock: 17.8, nchw bf16 stock: 5.42, nhwc bf16 stock: 4.86}
    13.body.6: {nchw fp32 stock: 0.465, nchw fp32 group_norm: 'inaccurate: input gradient is off by 1.5e-05 at a mean of 1000 deviations; the bound is 9.5e-06', nhwc fp32 stock: 0.458, nhwc fp32 group_norm: 1.18, nhwc fp32 numba: 0.173, nchw bf16 stock: 0.199, nchw bf16 group_norm: 0.172, nhwc bf16 stock: 0.398, nhwc bf16 group_norm: 'slow: about 4.38 ms, far behind the best choice', nhwc bf16 numba: 0.259}
    14.body.1: {nchw fp32 stock: 18.4, nhwc fp32 stock: 17.8, nchw bf16 stock: 5.42, nhwc bf16 stock: 4.86}
    14.body.2: {nchw fp32 stock: 0.468, nchw fp32 group_norm: 0.231, nhwc fp32 stock: 0.551, nhwc fp32 group_norm: 1.43, nhwc fp32 numba: 0.226, nhwc fp32 numba fused: 0.197, nchw bf16 stock: 0.199, nchw bf16 group_norm: 0.183, nhwc bf16 stock: 0.38, nhwc bf16 group_norm: 'slow: about 3.62 ms, far behind the best choice', nhwc bf16 numba: 0.155, nhwc bf16 numba fused: 0.175}
    14.body.5: {nchw fp32 stock: 18.4, nhwc fp32 stock: 17.8, nchw bf16 stock: 5.42, nhwc bf16 stock: 4.86}
    14.body.6: {nchw fp32 stock: 0.465, nchw fp32 group_norm: 'inaccurate: input gradient is off by 1.5e-05 at a mean of 1000 deviations; the bound is 9.5e-06', nhwc fp32 stock: 0.458, nhwc fp32 group_norm: 1.18, nhwc fp32 numba: 0.173, nchw bf16 stock: 0.199, nchw bf16 group_norm: 0.172, nhwc bf16 stock: 0.398, nhwc bf16 group_norm: 'slow: about 4.38 ms, far behind the best choice', nhwc bf16 numba: 0.259}
    15.body.1: {nchw fp32 stock: 18.4, nhwc fp32 stock: 17.8, nchw bf16 stock: 5.42, nhwc bf16 stock: 4.86}
    15.body.2: {nchw fp32 stock: 0.468, nchw fp32 group_norm: 0.231, nhwc fp32 stock: 0.551, nhwc fp32 group_norm: 1.43, nhwc fp32 numba: 0.226, nhwc fp32 numba fused: 0.197, nchw bf16 stock: 0.199, nchw bf16 group_norm: 0.183, nhwc bf16 stock: 0.38, nhwc bf16 group_norm: 'slow: about 3.62 ms, far behind the best choice', nhwc bf16 numba: 0.155, nhwc bf16 numba fused: 0.175}
    15.body.5: {nchw fp32 stock: 18.4, nhwc fp32 stock: 17.8, nchw bf16 stock: 5.42, nhwc bf16 stock: 4.86}
    15.body.6: {nchw fp32 stock: 0.465, nchw fp32 group_norm: 'inaccurate: input gradient is off by 1.5e-05 at a mean of 1000 deviations; the bound is 9.5e-06', nhwc fp32 stock: 0.458, nhwc fp32 group_norm: 1.18, nhwc fp32 numba: 0.173, nchw bf16 stock: 0.199, nchw bf16 group_norm: 0.172, nhwc bf16 stock: 0.398, nhwc bf16 group_norm: 'slow: about 4.38 ms, far behind the best choice', nhwc bf16 numba: 0.259}
    '16': {nchw fp32 stock: 6.21, nhwc fp32 stock: 5.88, nchw bf16 stock: 4.53, nhwc bf16 stock: 4.07}
    '17': {nchw fp32 stock: 0.969, nchw fp32 group_norm: 'inaccurate: input gradient is off by 7.3e-06 at a mean of 1000 deviations; the bound is 4.4e-06', nhwc fp32 stock: 1.27, nhwc fp32 group_norm: 'slow: about 3.73 ms, far behind the best choice', nhwc fp32 numba: 0.237, nhwc fp32 numba fused: 0.505, nchw bf16 stock: 0.409, nchw bf16 group_norm: 0.304, nhwc bf16 stock: 0.713, nhwc bf16 group_norm: 'slow: about 9.47 ms, far behind the best choice', nhwc bf16 numba: 0.373, nhwc bf16 numba fused: 0.364}
    '19': {nchw fp32 stock: 12.9, nhwc fp32 stock: 6.64, nchw bf16 stock: 6.2, nhwc bf16 stock: 5.13}
    '20': {nchw fp32 stock: 'slow: about 2.31 ms, far behind the best choice', nchw fp32 group_norm: 'inaccurate: input gradient is off by 1.8e-05 at a mean of 100 deviations; the bound is 1.7e-05', nhwc fp32 stock: 'slow: about 3.86 ms, far behind the best choice', nhwc fp32 group_norm: 'slow: about 8.1 ms, far behind the best choice', nhwc fp32 numba: 0.838, nhwc fp32 numba fused: 0.866, nchw bf16 stock: 0.582, nchw bf16 group_norm: 0.447, nhwc bf16 stock: 1.04, nhwc bf16 group_norm: 'slow: about 17.5 ms, far behind the best choice', nhwc bf16 numba: 0.388, nhwc bf16 numba fused: 0.4}
    '23': {nchw fp32 stock: 29.3, nhwc fp32 stock: 17.1, nchw bf16 stock: 12.8, nhwc bf16 stock: 10.1}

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

# Shows that the file is whole.
end: true

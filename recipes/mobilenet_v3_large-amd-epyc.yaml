# An autotune recipe. `autotune show FILE` explains it.
format: 1
model: MobileNetV3
precision: bf16-mixed
other_ops: fp32

# Yours to edit. A site is a norm with its convolution; delete its line to run it stock.
# layout: nchw or nhwc. precision: fp32, bf16 or fp16.
# Optional: kernel, fuse, norm_layout, norm_precision.
sites:
  features.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.1.block.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.1.block.1.1: {layout: nhwc, precision: fp32, kernel: numba}
  features.2.block.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.2.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.2.block.2.1: {layout: nhwc, precision: fp32, kernel: numba}
  features.3.block.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.3.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.3.block.2.1: {layout: nhwc, precision: fp32, kernel: numba}
  features.4.block.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.4.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.4.block.2.fc1: {layout: nhwc, precision: fp32}
  features.4.block.2.fc2: {layout: nhwc, precision: fp32}
  features.4.block.3.1: {layout: nhwc, precision: fp32, kernel: numba}
  features.5.block.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.5.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.5.block.2.fc1: {layout: nhwc, precision: fp32}
  features.5.block.2.fc2: {layout: nhwc, precision: fp32}
  features.5.block.3.1: {layout: nhwc, precision: fp32, kernel: numba}
  features.6.block.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.6.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.6.block.2.fc1: {layout: nhwc, precision: fp32}
  features.6.block.2.fc2: {layout: nhwc, precision: fp32}
  features.6.block.3.1: {layout: nhwc, precision: fp32, kernel: numba}
  features.7.block.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.7.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.7.block.2.1: {layout: nhwc, precision: fp32, kernel: numba}
  features.8.block.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.8.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.8.block.2.1: {layout: nhwc, precision: fp32, kernel: numba}
  features.9.block.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.9.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.9.block.2.1: {layout: nhwc, precision: fp32, kernel: numba}
  features.10.block.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.10.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.10.block.2.1: {layout: nhwc, precision: fp32, kernel: numba}
  features.11.block.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.11.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.11.block.2.fc1: {layout: nhwc, precision: fp32}
  features.11.block.2.fc2: {layout: nhwc, precision: fp32}
  features.11.block.3.1: {layout: nhwc, precision: fp32, kernel: numba}
  features.12.block.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.12.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.12.block.2.fc1: {layout: nhwc, precision: fp32}
  features.12.block.2.fc2: {layout: nhwc, precision: fp32}
  features.12.block.3.1: {layout: nhwc, precision: fp32, kernel: numba}
  features.13.block.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.13.block.1.1: {layout: nhwc, precision: fp32}
  features.13.block.2.fc1: {layout: nhwc, precision: fp32}
  features.13.block.2.fc2: {layout: nhwc, precision: fp32}
  features.13.block.3.1: {layout: nhwc, precision: fp32}
  features.14.block.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.14.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.14.block.2.fc1: {layout: nhwc, precision: fp32}
  features.14.block.2.fc2: {layout: nhwc, precision: fp32}
  features.14.block.3.1: {layout: nhwc, precision: fp32}
  features.15.block.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.15.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  features.15.block.2.fc1: {layout: nhwc, precision: fp32}
  features.15.block.2.fc2: {layout: nhwc, precision: fp32}
  features.15.block.3.1: {layout: nhwc, precision: fp32}
  features.16.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}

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
  gain_over_stock: {value: 13.67, low: 10.76, high: 17.35}
  gain_over_best_uniform: {value: 1.092, low: 0.9836, high: 1.212}
  best_uniform: uniform nhwc fp32
  timings:
  - {name: stock, ms: {value: 3896.0, low: 3392.0, high: 4475.0}, samples: 2, peak_mb: 210.56}
  - {name: uniform nchw bf16, ms: {value: 3896.0, low: 3392.0, high: 4475.0}, samples: 2, peak_mb: 210.56}
  - {name: uniform nhwc bf16, ms: {value: 589.2, low: 589.2, high: 589.2}, samples: 0, abandoned: true}
  - {name: uniform nchw fp32, ms: {value: 458.4, low: 332.5, high: 631.9}, samples: 3, peak_mb: 377.41}
  - {name: uniform nhwc fp32, ms: {value: 311.1, low: 283.4, high: 341.6}, samples: 13, peak_mb: 377.41}
  - {name: recipe, ms: {value: 285.1, low: 257.5, high: 315.6}, samples: 13, peak_mb: 331.49}
  budget_seconds: 60.0
  tuning_seconds: 58.6
  trials: 16
  conversions:
    stock: 0
    recipe: 1
  alternatives:
    features.0.0: {nchw fp32 stock: 3.44, nhwc fp32 stock: 3.28, nchw bf16 stock: 'slow: about 55.7 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 96.6 ms, far behind the best choice'}
    features.0.1: {nchw fp32 stock: 3.34, nhwc fp32 stock: 'inaccurate: output is off by 3.5e-04 at a mean of 100 deviations; the bound is 3.0e-06', nhwc fp32 numba: 1.92, nhwc fp32 numba fused: 1.86, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.1.block.0.0: {nchw fp32 stock: 4.01, nhwc fp32 stock: 1.76, nchw bf16 stock: 'slow: about 48.4 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 499 ms, far behind the best choice'}
    features.1.block.0.1: {nchw fp32 stock: 3.46, nhwc fp32 stock: 'inaccurate: output is off by 2.2e-04 at a mean of 100 deviations; the bound is 3.9e-05', nhwc fp32 numba: 1.88, nhwc fp32 numba fused: 1.69, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.1.block.1.0: {nchw fp32 stock: 3.85, nhwc fp32 stock: 2.24, nchw bf16 stock: 'slow: about 34.2 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 36.5 ms, far behind the best choice'}
    features.1.block.1.1: {nchw fp32 stock: 3.46, nhwc fp32 stock: 'inaccurate: output is off by 1.1e-04 at a mean of 100 deviations; the bound is 2.1e-05', nhwc fp32 numba: 1.52, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.2.block.0.0: {nchw fp32 stock: 16.3, nhwc fp32 stock: 10.3, nchw bf16 stock: 'slow: about 134 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 286 ms, far behind the best choice'}
    features.2.block.0.1: {nchw fp32 stock: 'slow: about 56.8 ms, far behind the best choice', nhwc fp32 stock: 'inaccurate: output is off by 2.2e-04 at a mean of 100 deviations; the bound is 2.2e-05', nhwc fp32 numba: 8.89, nhwc fp32 numba fused: 10.3, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.2.block.1.0: {nchw fp32 stock: 13.6, nhwc fp32 stock: 7.91, nchw bf16 stock: 'slow: about 90.9 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 377 ms, far behind the best choice'}
    features.2.block.1.1: {nchw fp32 stock: 3.55, nhwc fp32 stock: 'inaccurate: output is off by 1.7e-04 at a mean of 100 deviations; the bound is 4.3e-05', nhwc fp32 numba: 1.67, nhwc fp32 numba fused: 1.7, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.2.block.2.0: {nchw fp32 stock: 3.68, nhwc fp32 stock: 2.62, nchw bf16 stock: 'slow: about 51.3 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 54.8 ms, far behind the best choice'}
    features.2.block.2.1: {nchw fp32 stock: 1.17, nhwc fp32 stock: 'inaccurate: output is off by 2.3e-04 at a mean of 100 deviations; the bound is 4.1e-05', nhwc fp32 numba: 0.608, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.3.block.0.0: {nchw fp32 stock: 3.97, nhwc fp32 stock: 2.93, nchw bf16 stock: 'slow: about 57.7 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 61.6 ms, far behind the best choice'}
    features.3.block.0.1: {nchw fp32 stock: 3.99, nhwc fp32 stock: 'inaccurate: output is off by 7.9e-05 at a mean of 100 deviations; the bound is 3.5e-05', nhwc fp32 numba: 1.97, nhwc fp32 numba fused: 2.28, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.3.block.1.0: {nchw fp32 stock: 5.2, nhwc fp32 stock: 2.12, nchw bf16 stock: 'slow: about 102 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 424 ms, far behind the best choice'}
    features.3.block.1.1: {nchw fp32 stock: 3.99, nhwc fp32 stock: 'inaccurate: output is off by 7.9e-05 at a mean of 100 deviations; the bound is 3.5e-05', nhwc fp32 numba: 1.97, nhwc fp32 numba fused: 2.28, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.3.block.2.0: {nchw fp32 stock: 3.95, nhwc fp32 stock: 2.91, nchw bf16 stock: 'slow: about 57.7 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 61.6 ms, far behind the best choice'}
    features.3.block.2.1: {nchw fp32 stock: 1.17, nhwc fp32 stock: 'inaccurate: output is off by 2.3e-04 at a mean of 100 deviations; the bound is 4.1e-05', nhwc fp32 numba: 0.608, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.4.block.0.0: {nchw fp32 stock: 3.97, nhwc fp32 stock: 2.93, nchw bf16 stock: 'slow: about 57.7 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 61.6 ms, far behind the best choice'}
    features.4.block.0.1: {nchw fp32 stock: 3.99, nhwc fp32 stock: 'inaccurate: output is off by 7.9e-05 at a mean of 100 deviations; the bound is 3.5e-05', nhwc fp32 numba: 1.97, nhwc fp32 numba fused: 2.28, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.4.block.1.0: {nchw fp32 stock: 16.0, nhwc fp32 stock: 7.06, nchw bf16 stock: 'slow: about 71.1 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 295 ms, far behind the best choice'}
    features.4.block.1.1: {nchw fp32 stock: 0.895, nhwc fp32 stock: 'inaccurate: output is off by 6.1e-05 at a mean of 100 deviations; the bound is 3.1e-05', nhwc fp32 numba: 0.554, nhwc fp32 numba fused: 0.515, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.4.block.2.fc1: {nchw fp32 stock: 0.657, nhwc fp32 stock: 0.59, nchw bf16 stock: 'slow: about 0.0361 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 0.0385 ms, far behind the best choice'}
    features.4.block.2.fc2: {nchw fp32 stock: 0.697, nhwc fp32 stock: 0.578, nchw bf16 stock: 1.74, nhwc bf16 stock: 'slow: about 0.0385 ms, far behind the best choice'}
    features.4.block.3.0: {nchw fp32 stock: 1.81, nhwc fp32 stock: 1.54, nchw bf16 stock: 'slow: about 24.1 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 25.7 ms, far behind the best choice'}
    features.4.block.3.1: {nchw fp32 stock: 0.539, nhwc fp32 stock: 'inaccurate: output is off by 1.1e-04 at a mean of 100 deviations; the bound is 5.5e-05', nhwc fp32 numba: 0.591, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.5.block.0.0: {nchw fp32 stock: 2.47, nhwc fp32 stock: 2.08, nchw bf16 stock: 'slow: about 40.1 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 42.8 ms, far behind the best choice'}
    features.5.block.0.1: {nchw fp32 stock: 1.56, nhwc fp32 stock: 'inaccurate: output is off by 1.1e-04 at a mean of 100 deviations; the bound is 5.6e-05', nhwc fp32 numba: 0.681, nhwc fp32 numba fused: 0.751, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.5.block.1.0: {nchw fp32 stock: 16.5, nhwc fp32 stock: 9.76, nchw bf16 stock: 'slow: about 130 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 490 ms, far behind the best choice'}
    features.5.block.1.1: {nchw fp32 stock: 1.56, nhwc fp32 stock: 'inaccurate: output is off by 1.1e-04 at a mean of 100 deviations; the bound is 5.6e-05', nhwc fp32 numba: 0.681, nhwc fp32 numba fused: 0.751, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.5.block.2.fc1: {nchw fp32 stock: 0.728, nhwc fp32 stock: 0.63, nchw bf16 stock: 'slow: about 0.0802 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 0.0856 ms, far behind the best choice'}
    features.5.block.2.fc2: {nchw fp32 stock: 0.695, nhwc fp32 stock: 0.617, nchw bf16 stock: 'slow: about 0.0802 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 0.0856 ms, far behind the best choice'}
    features.5.block.3.0: {nchw fp32 stock: 2.71, nhwc fp32 stock: 2.1, nchw bf16 stock: 'slow: about 40.1 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 42.8 ms, far behind the best choice'}
    features.5.block.3.1: {nchw fp32 stock: 0.539, nhwc fp32 stock: 'inaccurate: output is off by 1.1e-04 at a mean of 100 deviations; the bound is 5.5e-05', nhwc fp32 numba: 0.591, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.6.block.0.0: {nchw fp32 stock: 2.47, nhwc fp32 stock: 2.08, nchw bf16 stock: 'slow: about 40.1 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 42.8 ms, far behind the best choice'}
    features.6.block.0.1: {nchw fp32 stock: 1.56, nhwc fp32 stock: 'inaccurate: output is off by 1.1e-04 at a mean of 100 deviations; the bound is 5.6e-05', nhwc fp32 numba: 0.681, nhwc fp32 numba fused: 0.751, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.6.block.1.0: {nchw fp32 stock: 16.5, nhwc fp32 stock: 9.76, nchw bf16 stock: 'slow: about 130 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 490 ms, far behind the best choice'}
    features.6.block.1.1: {nchw fp32 stock: 1.56, nhwc fp32 stock: 'inaccurate: output is off by 1.1e-04 at a mean of 100 deviations; the bound is 5.6e-05', nhwc fp32 numba: 0.681, nhwc fp32 numba fused: 0.751, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.6.block.2.fc1: {nchw fp32 stock: 0.728, nhwc fp32 stock: 0.63, nchw bf16 stock: 'slow: about 0.0802 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 0.0856 ms, far behind the best choice'}
    features.6.block.2.fc2: {nchw fp32 stock: 0.695, nhwc fp32 stock: 0.617, nchw bf16 stock: 'slow: about 0.0802 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 0.0856 ms, far behind the best choice'}
    features.6.block.3.0: {nchw fp32 stock: 2.71, nhwc fp32 stock: 2.1, nchw bf16 stock: 'slow: about 40.1 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 42.8 ms, far behind the best choice'}
    features.6.block.3.1: {nchw fp32 stock: 0.539, nhwc fp32 stock: 'inaccurate: output is off by 1.1e-04 at a mean of 100 deviations; the bound is 5.5e-05', nhwc fp32 numba: 0.591, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.7.block.0.0: {nchw fp32 stock: 6.65, nhwc fp32 stock: 5.76, nchw bf16 stock: 'slow: about 80.2 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 85.6 ms, far behind the best choice'}
    features.7.block.0.1: {nchw fp32 stock: 3.43, nhwc fp32 stock: 'inaccurate: output is off by 8.4e-05 at a mean of 100 deviations; the bound is 5.1e-05', nhwc fp32 numba: 1.58, nhwc fp32 numba fused: 1.81, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.7.block.1.0: {nchw fp32 stock: 4.22, nhwc fp32 stock: 1.59, nchw bf16 stock: 'slow: about 21.3 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 88.4 ms, far behind the best choice'}
    features.7.block.1.1: {nchw fp32 stock: 0.922, nhwc fp32 stock: 'inaccurate: output is off by 4.8e-04 at a mean of 1000 deviations; the bound is 3.7e-04', nhwc fp32 numba: 0.422, nhwc fp32 numba fused: 0.44, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.7.block.2.0: {nchw fp32 stock: 2.7, nhwc fp32 stock: 2.87, nchw bf16 stock: 'slow: about 40.1 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 42.8 ms, far behind the best choice'}
    features.7.block.2.1: {nchw fp32 stock: 0.331, nhwc fp32 stock: 'inaccurate: input gradient is off by 4.6e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 numba: 0.492, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.8.block.0.0: {nchw fp32 stock: 2.11, nhwc fp32 stock: 1.81, nchw bf16 stock: 'slow: about 33.4 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 35.7 ms, far behind the best choice'}
    features.8.block.0.1: {nchw fp32 stock: 0.648, nhwc fp32 stock: 'inaccurate: output is off by 3.7e-05 at a mean of 100 deviations; the bound is 3.3e-05', nhwc fp32 numba: 0.45, nhwc fp32 numba fused: 0.402, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.8.block.1.0: {nchw fp32 stock: 1.82, nhwc fp32 stock: 1.03, nchw bf16 stock: 'slow: about 17.8 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 73.7 ms, far behind the best choice'}
    features.8.block.1.1: {nchw fp32 stock: 0.648, nhwc fp32 stock: 'inaccurate: output is off by 3.7e-05 at a mean of 100 deviations; the bound is 3.3e-05', nhwc fp32 numba: 0.45, nhwc fp32 numba fused: 0.402, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.8.block.2.0: {nchw fp32 stock: 1.95, nhwc fp32 stock: 1.9, nchw bf16 stock: 'slow: about 33.4 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 35.7 ms, far behind the best choice'}
    features.8.block.2.1: {nchw fp32 stock: 0.331, nhwc fp32 stock: 'inaccurate: input gradient is off by 4.6e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 numba: 0.492, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.9.block.0.0: {nchw fp32 stock: 2.35, nhwc fp32 stock: 1.7, nchw bf16 stock: 'slow: about 30.7 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 32.8 ms, far behind the best choice'}
    features.9.block.0.1: {nchw fp32 stock: 0.692, nhwc fp32 stock: 'inaccurate: input gradient is off by 5.3e-05 at a mean of 100 deviations; the bound is 5.1e-05', nhwc fp32 numba: 0.353, nhwc fp32 numba fused: 0.558, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.9.block.1.0: {nchw fp32 stock: 1.59, nhwc fp32 stock: 1.0, nchw bf16 stock: 'slow: about 16.3 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 67.8 ms, far behind the best choice'}
    features.9.block.1.1: {nchw fp32 stock: 0.692, nhwc fp32 stock: 'inaccurate: input gradient is off by 5.3e-05 at a mean of 100 deviations; the bound is 5.1e-05', nhwc fp32 numba: 0.353, nhwc fp32 numba fused: 0.558, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.9.block.2.0: {nchw fp32 stock: 2.07, nhwc fp32 stock: 1.74, nchw bf16 stock: 'slow: about 30.7 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 32.8 ms, far behind the best choice'}
    features.9.block.2.1: {nchw fp32 stock: 0.331, nhwc fp32 stock: 'inaccurate: input gradient is off by 4.6e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 numba: 0.492, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.10.block.0.0: {nchw fp32 stock: 2.35, nhwc fp32 stock: 1.7, nchw bf16 stock: 'slow: about 30.7 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 32.8 ms, far behind the best choice'}
    features.10.block.0.1: {nchw fp32 stock: 0.692, nhwc fp32 stock: 'inaccurate: input gradient is off by 5.3e-05 at a mean of 100 deviations; the bound is 5.1e-05', nhwc fp32 numba: 0.353, nhwc fp32 numba fused: 0.558, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.10.block.1.0: {nchw fp32 stock: 1.59, nhwc fp32 stock: 1.0, nchw bf16 stock: 'slow: about 16.3 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 67.8 ms, far behind the best choice'}
    features.10.block.1.1: {nchw fp32 stock: 0.692, nhwc fp32 stock: 'inaccurate: input gradient is off by 5.3e-05 at a mean of 100 deviations; the bound is 5.1e-05', nhwc fp32 numba: 0.353, nhwc fp32 numba fused: 0.558, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.10.block.2.0: {nchw fp32 stock: 2.07, nhwc fp32 stock: 1.74, nchw bf16 stock: 'slow: about 30.7 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 32.8 ms, far behind the best choice'}
    features.10.block.2.1: {nchw fp32 stock: 0.331, nhwc fp32 stock: 'inaccurate: input gradient is off by 4.6e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 numba: 0.492, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.11.block.0.0: {nchw fp32 stock: 5.74, nhwc fp32 stock: 5.84, nchw bf16 stock: 'slow: about 80.2 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 85.6 ms, far behind the best choice'}
    features.11.block.0.1: {nchw fp32 stock: 1.89, nhwc fp32 stock: 'inaccurate: output is off by 4.3e-05 at a mean of 100 deviations; the bound is 2.2e-05', nhwc fp32 numba: 0.706, nhwc fp32 numba fused: 0.821, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.11.block.1.0: {nchw fp32 stock: 3.28, nhwc fp32 stock: 1.83, nchw bf16 stock: 'slow: about 42.6 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 177 ms, far behind the best choice'}
    features.11.block.1.1: {nchw fp32 stock: 1.89, nhwc fp32 stock: 'inaccurate: output is off by 4.3e-05 at a mean of 100 deviations; the bound is 2.2e-05', nhwc fp32 numba: 0.706, nhwc fp32 numba fused: 0.821, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.11.block.2.fc1: {nchw fp32 stock: 1.03, nhwc fp32 stock: 1.02, nchw bf16 stock: 'slow: about 1.2 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 1.28 ms, far behind the best choice'}
    features.11.block.2.fc2: {nchw fp32 stock: 1.03, nhwc fp32 stock: 1.05, nchw bf16 stock: 'slow: about 1.2 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 1.28 ms, far behind the best choice'}
    features.11.block.3.0: {nchw fp32 stock: 7.61, nhwc fp32 stock: 8.51, nchw bf16 stock: 'slow: about 112 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 120 ms, far behind the best choice'}
    features.11.block.3.1: {nchw fp32 stock: 0.522, nhwc fp32 stock: 'inaccurate: weight gradient is off by 1.8e-03 at a mean of 100 deviations; the bound is 1.6e-03', nhwc fp32 numba: 0.307, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.12.block.0.0: {nchw fp32 stock: 10.2, nhwc fp32 stock: 10.4, nchw bf16 stock: 'slow: about 157 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 168 ms, far behind the best choice'}
    features.12.block.0.1: {nchw fp32 stock: 2.62, nhwc fp32 stock: 'inaccurate: output is off by 4.0e-05 at a mean of 100 deviations; the bound is 3.9e-05', nhwc fp32 numba: 1.05, nhwc fp32 numba fused: 1.25, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.12.block.1.0: {nchw fp32 stock: 4.88, nhwc fp32 stock: 2.62, nchw bf16 stock: 'slow: about 59.7 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 248 ms, far behind the best choice'}
    features.12.block.1.1: {nchw fp32 stock: 2.62, nhwc fp32 stock: 'inaccurate: output is off by 4.0e-05 at a mean of 100 deviations; the bound is 3.9e-05', nhwc fp32 numba: 1.05, nhwc fp32 numba fused: 1.25, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.12.block.2.fc1: {nchw fp32 stock: 1.45, nhwc fp32 stock: 1.44, nchw bf16 stock: 'slow: about 2.36 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 2.52 ms, far behind the best choice'}
    features.12.block.2.fc2: {nchw fp32 stock: 1.5, nhwc fp32 stock: 1.37, nchw bf16 stock: 'slow: about 2.36 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 2.52 ms, far behind the best choice'}
    features.12.block.3.0: {nchw fp32 stock: 10.7, nhwc fp32 stock: 11.3, nchw bf16 stock: 'slow: about 184 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 135 ms, far behind the best choice'}
    features.12.block.3.1: {nchw fp32 stock: 0.522, nhwc fp32 stock: 'inaccurate: weight gradient is off by 1.8e-03 at a mean of 100 deviations; the bound is 1.6e-03', nhwc fp32 numba: 0.307, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.13.block.0.0: {nchw fp32 stock: 10.2, nhwc fp32 stock: 10.4, nchw bf16 stock: 'slow: about 157 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 168 ms, far behind the best choice'}
    features.13.block.0.1: {nchw fp32 stock: 2.62, nhwc fp32 stock: 'inaccurate: output is off by 4.0e-05 at a mean of 100 deviations; the bound is 3.9e-05', nhwc fp32 numba: 1.05, nhwc fp32 numba fused: 1.25, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.13.block.1.0: {nchw fp32 stock: 18.9, nhwc fp32 stock: 4.98, nchw bf16 stock: 'slow: about 41.4 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 172 ms, far behind the best choice'}
    features.13.block.1.1: {nchw fp32 stock: 1.23, nhwc fp32 stock: 0.46, nhwc fp32 numba: 0.401, nhwc fp32 numba fused: 0.458, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.13.block.2.fc1: {nchw fp32 stock: 1.45, nhwc fp32 stock: 1.44, nchw bf16 stock: 'slow: about 2.36 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 2.52 ms, far behind the best choice'}
    features.13.block.2.fc2: {nchw fp32 stock: 1.5, nhwc fp32 stock: 1.37, nchw bf16 stock: 'slow: about 2.36 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 2.52 ms, far behind the best choice'}
    features.13.block.3.0: {nchw fp32 stock: 3.21, nhwc fp32 stock: 3.46, nchw bf16 stock: 'slow: about 56.1 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 59.9 ms, far behind the best choice'}
    features.13.block.3.1: {nchw fp32 stock: 0.193, nhwc fp32 stock: 0.128, nhwc fp32 numba: 0.208, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.14.block.0.0: {nchw fp32 stock: 4.14, nhwc fp32 stock: 3.77, nchw bf16 stock: 'slow: about 80.2 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 85.6 ms, far behind the best choice'}
    features.14.block.0.1: {nchw fp32 stock: 1.25, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.9e-04 at a mean of 1000 deviations; the bound is 1.9e-04', nhwc fp32 numba: 0.598, nhwc fp32 numba fused: 0.616, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.14.block.1.0: {nchw fp32 stock: 22.1, nhwc fp32 stock: 5.89, nchw bf16 stock: 'slow: about 59.2 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 246 ms, far behind the best choice'}
    features.14.block.1.1: {nchw fp32 stock: 1.25, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.9e-04 at a mean of 1000 deviations; the bound is 1.9e-04', nhwc fp32 numba: 0.598, nhwc fp32 numba fused: 0.616, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.14.block.2.fc1: {nchw fp32 stock: 2.21, nhwc fp32 stock: 2.18, nchw bf16 stock: 'slow: about 4.81 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 5.14 ms, far behind the best choice'}
    features.14.block.2.fc2: {nchw fp32 stock: 1.83, nhwc fp32 stock: 2.22, nchw bf16 stock: 'slow: about 4.81 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 5.14 ms, far behind the best choice'}
    features.14.block.3.0: {nchw fp32 stock: 4.39, nhwc fp32 stock: 4.55, nchw bf16 stock: 'slow: about 80.2 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 85.6 ms, far behind the best choice'}
    features.14.block.3.1: {nchw fp32 stock: 0.193, nhwc fp32 stock: 0.128, nhwc fp32 numba: 0.208, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.15.block.0.0: {nchw fp32 stock: 4.14, nhwc fp32 stock: 3.77, nchw bf16 stock: 'slow: about 80.2 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 85.6 ms, far behind the best choice'}
    features.15.block.0.1: {nchw fp32 stock: 1.25, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.9e-04 at a mean of 1000 deviations; the bound is 1.9e-04', nhwc fp32 numba: 0.598, nhwc fp32 numba fused: 0.616, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.15.block.1.0: {nchw fp32 stock: 22.1, nhwc fp32 stock: 5.89, nchw bf16 stock: 'slow: about 59.2 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 246 ms, far behind the best choice'}
    features.15.block.1.1: {nchw fp32 stock: 1.25, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.9e-04 at a mean of 1000 deviations; the bound is 1.9e-04', nhwc fp32 numba: 0.598, nhwc fp32 numba fused: 0.616, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    features.15.block.2.fc1: {nchw fp32 stock: 2.21, nhwc fp32 stock: 2.18, nchw bf16 stock: 'slow: about 4.81 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 5.14 ms, far behind the best choice'}
    features.15.block.2.fc2: {nchw fp32 stock: 1.83, nhwc fp32 stock: 2.22, nchw bf16 stock: 'slow: about 4.81 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 5.14 ms, far behind the best choice'}
    features.15.block.3.0: {nchw fp32 stock: 4.39, nhwc fp32 stock: 4.55, nchw bf16 stock: 'slow: about 80.2 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 85.6 ms, far behind the best choice'}
    features.15.block.3.1: {nchw fp32 stock: 0.193, nhwc fp32 stock: 0.128, nhwc fp32 numba: 0.208, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16'}
    features.16.0: {nchw fp32 stock: 4.14, nhwc fp32 stock: 3.77, nchw bf16 stock: 'slow: about 80.2 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 85.6 ms, far behind the best choice'}
    features.16.1: {nchw fp32 stock: 1.25, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.9e-04 at a mean of 1000 deviations; the bound is 1.9e-04', nhwc fp32 numba: 0.598, nhwc fp32 numba fused: 0.616, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}

# What was seen of the model. Not for editing.
trace:
  layers:
    features.0.0: {site: features.0.1, kind: conv, signature: '3 to 16, 3x3', shapes: [16x3x160x160], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 0, writes: 1}
    features.0.1: {site: features.0.1, kind: batch, signature: 16 channels, shapes: [16x16x80x80], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 1, writes: 2, conv: features.0.0, activation: hardswish}
    features.1.block.0.0: {site: features.1.block.0.1, kind: conv, signature: '16 to 16 in 16 groups, 3x3', shapes: [16x16x80x80], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 2, writes: 3}
    features.1.block.0.1: {site: features.1.block.0.1, kind: batch, signature: 16 channels, shapes: [16x16x80x80], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 3, writes: 4, conv: features.1.block.0.0, activation: relu}
    features.1.block.1.0: {site: features.1.block.1.1, kind: conv, signature: '16 to 16, 1x1', shapes: [16x16x80x80], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 4, writes: 5}
    features.1.block.1.1: {site: features.1.block.1.1, kind: batch, signature: 16 channels, shapes: [16x16x80x80], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 5, writes: 2, conv: features.1.block.1.0}
    features.2.block.0.0: {site: features.2.block.0.1, kind: conv, signature: '16 to 64, 1x1', shapes: [16x16x80x80], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 2, writes: 6}
    features.2.block.0.1: {site: features.2.block.0.1, kind: batch, signature: 64 channels, shapes: [16x64x80x80], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 6, writes: 7, conv: features.2.block.0.0, activation: relu}
    features.2.block.1.0: {site: features.2.block.1.1, kind: conv, signature: '64 to 64 in 64 groups, 3x3', shapes: [16x64x80x80], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 7, writes: 8}
    features.2.block.1.1: {site: features.2.block.1.1, kind: batch, signature: 64 channels, shapes: [16x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 8, writes: 9, conv: features.2.block.1.0, activation: relu}
    features.2.block.2.0: {site: features.2.block.2.1, kind: conv, signature: '64 to 24, 1x1', shapes: [16x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 9, writes: 10}
    features.2.block.2.1: {site: features.2.block.2.1, kind: batch, signature: 24 channels, shapes: [16x24x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 10, writes: 11, conv: features.2.block.2.0}
    features.3.block.0.0: {site: features.3.block.0.1, kind: conv, signature: '24 to 72, 1x1', shapes: [16x24x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 11, writes: 12}
    features.3.block.0.1: {site: features.3.block.0.1, kind: batch, signature: 72 channels, shapes: [16x72x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 12, writes: 13, conv: features.3.block.0.0, activation: relu}
    features.3.block.1.0: {site: features.3.block.1.1, kind: conv, signature: '72 to 72 in 72 groups, 3x3', shapes: [16x72x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 13, writes: 14}
    features.3.block.1.1: {site: features.3.block.1.1, kind: batch, signature: 72 channels, shapes: [16x72x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 14, writes: 15, conv: features.3.block.1.0, activation: relu}
    features.3.block.2.0: {site: features.3.block.2.1, kind: conv, signature: '72 to 24, 1x1', shapes: [16x72x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 15, writes: 16}
    features.3.block.2.1: {site: features.3.block.2.1, kind: batch, signature: 24 channels, shapes: [16x24x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 16, writes: 11, conv: features.3.block.2.0}
    features.4.block.0.0: {site: features.4.block.0.1, kind: conv, signature: '24 to 72, 1x1', shapes: [16x24x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 11, writes: 17}
    features.4.block.0.1: {site: features.4.block.0.1, kind: batch, signature: 72 channels, shapes: [16x72x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 17, writes: 18, conv: features.4.block.0.0, activation: relu}
    features.4.block.1.0: {site: features.4.block.1.1, kind: conv, signature: '72 to 72 in 72 groups, 5x5', shapes: [16x72x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 18, writes: 19}
    features.4.block.1.1: {site: features.4.block.1.1, kind: batch, signature: 72 channels, shapes: [16x72x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 19, writes: 20, conv: features.4.block.1.0, activation: relu}
    features.4.block.2.fc1: {site: features.4.block.2.fc1, kind: conv, signature: '72 to 24, 1x1', shapes: [16x72x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 20, writes: 21}
    features.4.block.2.fc2: {site: features.4.block.2.fc2, kind: conv, signature: '24 to 72, 1x1', shapes: [16x24x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 21, writes: 20}
    features.4.block.3.0: {site: features.4.block.3.1, kind: conv, signature: '72 to 40, 1x1', shapes: [16x72x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 20, writes: 22}
    features.4.block.3.1: {site: features.4.block.3.1, kind: batch, signature: 40 channels, shapes: [16x40x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 22, writes: 23, conv: features.4.block.3.0}
    features.5.block.0.0: {site: features.5.block.0.1, kind: conv, signature: '40 to 120, 1x1', shapes: [16x40x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 23, writes: 24}
    features.5.block.0.1: {site: features.5.block.0.1, kind: batch, signature: 120 channels, shapes: [16x120x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 24, writes: 25, conv: features.5.block.0.0, activation: relu}
    features.5.block.1.0: {site: features.5.block.1.1, kind: conv, signature: '120 to 120 in 120 groups, 5x5', shapes: [16x120x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 25, writes: 26}
    features.5.block.1.1: {site: features.5.block.1.1, kind: batch, signature: 120 channels, shapes: [16x120x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 26, writes: 27, conv: features.5.block.1.0, activation: relu}
    features.5.block.2.fc1: {site: features.5.block.2.fc1, kind: conv, signature: '120 to 32, 1x1', shapes: [16x120x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 27, writes: 28}
    features.5.block.2.fc2: {site: features.5.block.2.fc2, kind: conv, signature: '32 to 120, 1x1', shapes: [16x32x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 28, writes: 27}
    features.5.block.3.0: {site: features.5.block.3.1, kind: conv, signature: '120 to 40, 1x1', shapes: [16x120x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 27, writes: 29}
    features.5.block.3.1: {site: features.5.block.3.1, kind: batch, signature: 40 channels, shapes: [16x40x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 29, writes: 23, conv: features.5.block.3.0}
    features.6.block.0.0: {site: features.6.block.0.1, kind: conv, signature: '40 to 120, 1x1', shapes: [16x40x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 23, writes: 30}
    features.6.block.0.1: {site: features.6.block.0.1, kind: batch, signature: 120 channels, shapes: [16x120x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 30, writes: 31, conv: features.6.block.0.0, activation: relu}
    features.6.block.1.0: {site: features.6.block.1.1, kind: conv, signature: '120 to 120 in 120 groups, 5x5', shapes: [16x120x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 31, writes: 32}
    features.6.block.1.1: {site: features.6.block.1.1, kind: batch, signature: 120 channels, shapes: [16x120x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 32, writes: 33, conv: features.6.block.1.0, activation: relu}
    features.6.block.2.fc1: {site: features.6.block.2.fc1, kind: conv, signature: '120 to 32, 1x1', shapes: [16x120x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 33, writes: 34}
    features.6.block.2.fc2: {site: features.6.block.2.fc2, kind: conv, signature: '32 to 120, 1x1', shapes: [16x32x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 34, writes: 33}
    features.6.block.3.0: {site: features.6.block.3.1, kind: conv, signature: '120 to 40, 1x1', shapes: [16x120x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 33, writes: 35}
    features.6.block.3.1: {site: features.6.block.3.1, kind: batch, signature: 40 channels, shapes: [16x40x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 35, writes: 23, conv: features.6.block.3.0}
    features.7.block.0.0: {site: features.7.block.0.1, kind: conv, signature: '40 to 240, 1x1', shapes: [16x40x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 23, writes: 36}
    features.7.block.0.1: {site: features.7.block.0.1, kind: batch, signature: 240 channels, shapes: [16x240x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 36, writes: 37, conv: features.7.block.0.0, activation: hardswish}
    features.7.block.1.0: {site: features.7.block.1.1, kind: conv, signature: '240 to 240 in 240 groups, 3x3', shapes: [16x240x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 37, writes: 38}
    features.7.block.1.1: {site: features.7.block.1.1, kind: batch, signature: 240 channels, shapes: [16x240x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 38, writes: 39, conv: features.7.block.1.0, activation: hardswish}
    features.7.block.2.0: {site: features.7.block.2.1, kind: conv, signature: '240 to 80, 1x1', shapes: [16x240x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 39, writes: 40}
    features.7.block.2.1: {site: features.7.block.2.1, kind: batch, signature: 80 channels, shapes: [16x80x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 40, writes: 41, conv: features.7.block.2.0}
    features.8.block.0.0: {site: features.8.block.0.1, kind: conv, signature: '80 to 200, 1x1', shapes: [16x80x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 41, writes: 42}
    features.8.block.0.1: {site: features.8.block.0.1, kind: batch, signature: 200 channels, shapes: [16x200x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 42, writes: 43, conv: features.8.block.0.0, activation: hardswish}
    features.8.block.1.0: {site: features.8.block.1.1, kind: conv, signature: '200 to 200 in 200 groups, 3x3', shapes: [16x200x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 43, writes: 44}
    features.8.block.1.1: {site: features.8.block.1.1, kind: batch, signature: 200 channels, shapes: [16x200x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 44, writes: 45, conv: features.8.block.1.0, activation: hardswish}
    features.8.block.2.0: {site: features.8.block.2.1, kind: conv, signature: '200 to 80, 1x1', shapes: [16x200x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 45, writes: 46}
    features.8.block.2.1: {site: features.8.block.2.1, kind: batch, signature: 80 channels, shapes: [16x80x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 46, writes: 41, conv: features.8.block.2.0}
    features.9.block.0.0: {site: features.9.block.0.1, kind: conv, signature: '80 to 184, 1x1', shapes: [16x80x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 41, writes: 47}
    features.9.block.0.1: {site: features.9.block.0.1, kind: batch, signature: 184 channels, shapes: [16x184x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 47, writes: 48, conv: features.9.block.0.0, activation: hardswish}
    features.9.block.1.0: {site: features.9.block.1.1, kind: conv, signature: '184 to 184 in 184 groups, 3x3', shapes: [16x184x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 48, writes: 49}
    features.9.block.1.1: {site: features.9.block.1.1, kind: batch, signature: 184 channels, shapes: [16x184x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 49, writes: 50, conv: features.9.block.1.0, activation: hardswish}
    features.9.block.2.0: {site: features.9.block.2.1, kind: conv, signature: '184 to 80, 1x1', shapes: [16x184x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 50, writes: 51}
    features.9.block.2.1: {site: features.9.block.2.1, kind: batch, signature: 80 channels, shapes: [16x80x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 51, writes: 41, conv: features.9.block.2.0}
    features.10.block.0.0: {site: features.10.block.0.1, kind: conv, signature: '80 to 184, 1x1', shapes: [16x80x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 41, writes: 52}
    features.10.block.0.1: {site: features.10.block.0.1, kind: batch, signature: 184 channels, shapes: [16x184x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 52, writes: 53, conv: features.10.block.0.0, activation: hardswish}
    features.10.block.1.0: {site: features.10.block.1.1, kind: conv, signature: '184 to 184 in 184 groups, 3x3', shapes: [16x184x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 53, writes: 54}
    features.10.block.1.1: {site: features.10.block.1.1, kind: batch, signature: 184 channels, shapes: [16x184x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 54, writes: 55, conv: features.10.block.1.0, activation: hardswish}
    features.10.block.2.0: {site: features.10.block.2.1, kind: conv, signature: '184 to 80, 1x1', shapes: [16x184x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 55, writes: 56}
    features.10.block.2.1: {site: features.10.block.2.1, kind: batch, signature: 80 channels, shapes: [16x80x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 56, writes: 41, conv: features.10.block.2.0}
    features.11.block.0.0: {site: features.11.block.0.1, kind: conv, signature: '80 to 480, 1x1', shapes: [16x80x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 41, writes: 57}
    features.11.block.0.1: {site: features.11.block.0.1, kind: batch, signature: 480 channels, shapes: [16x480x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 57, writes: 58, conv: features.11.block.0.0, activation: hardswish}
    features.11.block.1.0: {site: features.11.block.1.1, kind: conv, signature: '480 to 480 in 480 groups, 3x3', shapes: [16x480x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 58, writes: 59}
    features.11.block.1.1: {site: features.11.block.1.1, kind: batch, signature: 480 channels, shapes: [16x480x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 59, writes: 60, conv: features.11.block.1.0, activation: hardswish}
    features.11.block.2.fc1: {site: features.11.block.2.fc1, kind: conv, signature: '480 to 120, 1x1', shapes: [16x480x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 60, writes: 61}
    features.11.block.2.fc2: {site: features.11.block.2.fc2, kind: conv, signature: '120 to 480, 1x1', shapes: [16x120x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 61, writes: 60}
    features.11.block.3.0: {site: features.11.block.3.1, kind: conv, signature: '480 to 112, 1x1', shapes: [16x480x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 60, writes: 62}
    features.11.block.3.1: {site: features.11.block.3.1, kind: batch, signature: 112 channels, shapes: [16x112x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 62, writes: 63, conv: features.11.block.3.0}
    features.12.block.0.0: {site: features.12.block.0.1, kind: conv, signature: '112 to 672, 1x1', shapes: [16x112x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 63, writes: 64}
    features.12.block.0.1: {site: features.12.block.0.1, kind: batch, signature: 672 channels, shapes: [16x672x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 64, writes: 65, conv: features.12.block.0.0, activation: hardswish}
    features.12.block.1.0: {site: features.12.block.1.1, kind: conv, signature: '672 to 672 in 672 groups, 3x3', shapes: [16x672x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 65, writes: 66}
    features.12.block.1.1: {site: features.12.block.1.1, kind: batch, signature: 672 channels, shapes: [16x672x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 66, writes: 67, conv: features.12.block.1.0, activation: hardswish}
    features.12.block.2.fc1: {site: features.12.block.2.fc1, kind: conv, signature: '672 to 168, 1x1', shapes: [16x672x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 67, writes: 68}
    features.12.block.2.fc2: {site: features.12.block.2.fc2, kind: conv, signature: '168 to 672, 1x1', shapes: [16x168x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 68, writes: 67}
    features.12.block.3.0: {site: features.12.block.3.1, kind: conv, signature: '672 to 112, 1x1', shapes: [16x672x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 67, writes: 69}
    features.12.block.3.1: {site: features.12.block.3.1, kind: batch, signature: 112 channels, shapes: [16x112x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 69, writes: 63, conv: features.12.block.3.0}
    features.13.block.0.0: {site: features.13.block.0.1, kind: conv, signature: '112 to 672, 1x1', shapes: [16x112x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 63, writes: 70}
    features.13.block.0.1: {site: features.13.block.0.1, kind: batch, signature: 672 channels, shapes: [16x672x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 70, writes: 71, conv: features.13.block.0.0, activation: hardswish}
    features.13.block.1.0: {site: features.13.block.1.1, kind: conv, signature: '672 to 672 in 672 groups, 5x5', shapes: [16x672x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 71, writes: 72}
    features.13.block.1.1: {site: features.13.block.1.1, kind: batch, signature: 672 channels, shapes: [16x672x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 72, writes: 73, conv: features.13.block.1.0, activation: hardswish}
    features.13.block.2.fc1: {site: features.13.block.2.fc1, kind: conv, signature: '672 to 168, 1x1', shapes: [16x672x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 73, writes: 74}
    features.13.block.2.fc2: {site: features.13.block.2.fc2, kind: conv, signature: '168 to 672, 1x1', shapes: [16x168x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 74, writes: 73}
    features.13.block.3.0: {site: features.13.block.3.1, kind: conv, signature: '672 to 160, 1x1', shapes: [16x672x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 73, writes: 75}
    features.13.block.3.1: {site: features.13.block.3.1, kind: batch, signature: 160 channels, shapes: [16x160x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 75, writes: 76, conv: features.13.block.3.0}
    features.14.block.0.0: {site: features.14.block.0.1, kind: conv, signature: '160 to 960, 1x1', shapes: [16x160x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 76, writes: 77}
    features.14.block.0.1: {site: features.14.block.0.1, kind: batch, signature: 960 channels, shapes: [16x960x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 77, writes: 78, conv: features.14.block.0.0, activation: hardswish}
    features.14.block.1.0: {site: features.14.block.1.1, kind: conv, signature: '960 to 960 in 960 groups, 5x5', shapes: [16x960x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 78, writes: 79}
    features.14.block.1.1: {site: features.14.block.1.1, kind: batch, signature: 960 channels, shapes: [16x960x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 79, writes: 80, conv: features.14.block.1.0, activation: hardswish}
    features.14.block.2.fc1: {site: features.14.block.2.fc1, kind: conv, signature: '960 to 240, 1x1', shapes: [16x960x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 80, writes: 81}
    features.14.block.2.fc2: {site: features.14.block.2.fc2, kind: conv, signature: '240 to 960, 1x1', shapes: [16x240x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 81, writes: 80}
    features.14.block.3.0: {site: features.14.block.3.1, kind: conv, signature: '960 to 160, 1x1', shapes: [16x960x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 80, writes: 82}
    features.14.block.3.1: {site: features.14.block.3.1, kind: batch, signature: 160 channels, shapes: [16x160x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 82, writes: 76, conv: features.14.block.3.0}
    features.15.block.0.0: {site: features.15.block.0.1, kind: conv, signature: '160 to 960, 1x1', shapes: [16x160x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 76, writes: 83}
    features.15.block.0.1: {site: features.15.block.0.1, kind: batch, signature: 960 channels, shapes: [16x960x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 83, writes: 84, conv: features.15.block.0.0, activation: hardswish}
    features.15.block.1.0: {site: features.15.block.1.1, kind: conv, signature: '960 to 960 in 960 groups, 5x5', shapes: [16x960x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 84, writes: 85}
    features.15.block.1.1: {site: features.15.block.1.1, kind: batch, signature: 960 channels, shapes: [16x960x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 85, writes: 86, conv: features.15.block.1.0, activation: hardswish}
    features.15.block.2.fc1: {site: features.15.block.2.fc1, kind: conv, signature: '960 to 240, 1x1', shapes: [16x960x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 86, writes: 87}
    features.15.block.2.fc2: {site: features.15.block.2.fc2, kind: conv, signature: '240 to 960, 1x1', shapes: [16x240x1x1], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 87, writes: 86}
    features.15.block.3.0: {site: features.15.block.3.1, kind: conv, signature: '960 to 160, 1x1', shapes: [16x960x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 86, writes: 88}
    features.15.block.3.1: {site: features.15.block.3.1, kind: batch, signature: 160 channels, shapes: [16x160x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 88, writes: 76, conv: features.15.block.3.0}
    features.16.0: {site: features.16.1, kind: conv, signature: '160 to 960, 1x1', shapes: [16x160x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 76, writes: 89}
    features.16.1: {site: features.16.1, kind: batch, signature: 960 channels, shapes: [16x960x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 89, writes: 90, conv: features.16.0, activation: hardswish}
  networks:
  - {module: '', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x3x160x160]}
  - {module: features, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x3x160x160], inner: true}
  - {module: features.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x3x160x160], inner: true}
  - {module: features.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x16x80x80], inner: true}
  - {module: features.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x16x80x80], inner: true}
  - {module: features.3, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x24x40x40], inner: true}
  - {module: features.4, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x24x40x40], inner: true}
  - {module: features.5, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x40x20x20], inner: true}
  - {module: features.6, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x40x20x20], inner: true}
  - {module: features.7, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x40x20x20], inner: true}
  - {module: features.8, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x80x10x10], inner: true}
  - {module: features.9, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x80x10x10], inner: true}
  - {module: features.10, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x80x10x10], inner: true}
  - {module: features.11, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x80x10x10], inner: true}
  - {module: features.12, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x112x10x10], inner: true}
  - {module: features.13, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x112x10x10], inner: true}
  - {module: features.14, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x160x5x5], inner: true}
  - {module: features.15, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x160x5x5], inner: true}
  - {module: features.16, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [16x160x5x5], inner: true}

# Shows that the file is whole.
end: true

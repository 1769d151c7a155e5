# An autotune recipe. `autotune show FILE` explains it.
format: 1
model: MobileNetV3
precision: bf16-mixed

# Yours to edit. A site is a norm with its convolution; delete its line to run it stock.
# layout: nchw or nhwc. precision: fp32, bf16 or fp16.
# Optional: kernel, conv_kernel, fuse, norm_layout, norm_precision.
sites:
  features.0.1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true, norm_precision: bf16}
  features.1.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.1.block.1.1: {layout: nhwc, precision: bf16, kernel: numba}
  features.2.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.2.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.2.block.2.1: {layout: nhwc, precision: bf16, kernel: numba}
  features.3.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.3.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.3.block.2.1: {layout: nhwc, precision: bf16, kernel: numba}
  features.4.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.4.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.4.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.4.block.2.fc2: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.4.block.3.1: {layout: nhwc, precision: bf16, kernel: numba}
  features.5.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.5.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.5.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.5.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.5.block.3.1: {layout: nhwc, precision: bf16, kernel: numba}
  features.6.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.6.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.6.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.6.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.6.block.3.1: {layout: nhwc, precision: bf16, kernel: numba}
  features.7.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.7.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.7.block.2.1: {layout: nhwc, precision: bf16, kernel: numba}
  features.8.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.8.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.8.block.2.1: {layout: nhwc, precision: bf16, kernel: numba}
  features.9.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.9.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.9.block.2.1: {layout: nhwc, precision: bf16, kernel: numba}
  features.10.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.10.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.10.block.2.1: {layout: nhwc, precision: bf16, kernel: numba}
  features.11.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.11.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.11.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.11.block.2.fc2: {layout: nchw, precision: bf16}
  features.11.block.3.1: {layout: nhwc, precision: bf16, kernel: numba}
  features.12.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.12.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.12.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.12.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.12.block.3.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.13.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.13.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true, norm_precision: fp32}
  features.13.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.13.block.2.fc2: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.13.block.3.1: {layout: nhwc, precision: bf16}
  features.14.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.14.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.14.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.14.block.2.fc2: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.14.block.3.1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.15.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.15.block.1.1: {layout: nhwc, precision: fp32, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.15.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.15.block.2.fc2: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.15.block.3.1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.16.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}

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
  gain_over_stock: {value: 2.554, low: 1.941, high: 3.359}
  gain_over_best_uniform: {value: 1.815, low: 1.731, high: 1.903}
  best_uniform: uniform nhwc fp32
  timings:
  - {name: stock, ms: {value: 420.9, low: 373.8, high: 473.9}, samples: 4, peak_mb: 210.56}
  - {name: uniform nchw bf16, ms: {value: 420.9, low: 373.8, high: 473.9}, samples: 4, peak_mb: 210.56}
  - {name: uniform nhwc bf16, ms: {value: 553.4, low: 553.4, high: 553.4}, samples: 0, abandoned: true}
  - {name: uniform nchw fp32, ms: {value: 454.0, low: 290.2, high: 710.2}, samples: 3, peak_mb: 377.41}
  - {name: uniform nhwc fp32, ms: {value: 312.3, low: 296.9, high: 328.6}, samples: 18, peak_mb: 377.41}
  - {name: recipe, ms: {value: 172.3, low: 163.7, high: 181.4}, samples: 18, peak_mb: 193.73}
  budget_seconds: 60.0
  tuning_seconds: 58.7
  trials: 17
  conversions:
    stock: 0
    recipe: 1
  alternatives:
    features.0.0: {nchw fp32 stock: 1.73, nhwc fp32 stock: 1.3, nchw bf16 stock: 1.54, nhwc bf16 stock: 1.13}
    features.0.1: {nchw fp32 stock: 2.49, nhwc fp32 stock: 'inaccurate: output is off by 4.4e-04 at a mean of 100 deviations; the bound is 2.4e-05', nhwc fp32 numba: 0.926, nhwc fp32 numba fused: 0.915, nchw bf16 stock: 0.908, nhwc bf16 stock: 1.92, nhwc bf16 numba: 0.684, nhwc bf16 numba fused: 0.823}
    features.1.block.0.0: {nchw fp32 stock: 3.73, nhwc fp32 stock: 1.46, nchw bf16 stock: 3.83, nhwc bf16 stock: 1.1, nhwc fp32 depthwise: 2.84, nhwc bf16 depthwise: 2.15}
    features.1.block.0.1: {nchw fp32 stock: 2.37, nhwc fp32 stock: 'inaccurate: output is off by 2.1e-04 at a mean of 100 deviations; the bound is 4.4e-05', nhwc fp32 numba: 0.79, nhwc fp32 numba fused: 1.13, nchw bf16 stock: 0.877, nhwc bf16 stock: 'inaccurate: running variance is off by 3.3e-04 at a mean of 100 deviations; the bound is 2.2e-04', nhwc bf16 numba: 0.653, nhwc bf16 numba fused: 0.807}
    features.1.block.1.0: {nchw fp32 stock: 3.95, nhwc fp32 stock: 1.79, nchw bf16 stock: 3.54, nhwc bf16 stock: 1.38, nhwc fp32 matmul: 3.56, nhwc bf16 matmul: 2.14}
    features.1.block.1.1: {nchw fp32 stock: 2.54, nhwc fp32 stock: 'inaccurate: output is off by 6.0e-05 at a mean of 100 deviations; the bound is 2.6e-05', nhwc fp32 numba: 0.908, nchw bf16 stock: 0.91, nhwc bf16 stock: 1.98, nhwc bf16 numba: 0.785}
    features.2.block.0.0: {nchw fp32 stock: 9.32, nhwc fp32 stock: 5.91, nchw bf16 stock: 6.54, nhwc bf16 stock: 3.02, nhwc fp32 matmul: 10.4, nhwc bf16 matmul: 5.85}
    features.2.block.0.1: {nchw fp32 stock: 'slow: about 22 ms, far behind the best choice', nhwc fp32 stock: 'inaccurate: output is off by 2.4e-04 at a mean of 100 deviations; the bound is 2.7e-05', nhwc fp32 numba: 'slow: about 16.4 ms, far behind the best choice', nhwc fp32 numba fused: 6.98, nchw bf16 stock: 5.22, nhwc bf16 stock: 'inaccurate: running variance is off by 3.8e-05 at a mean of 100 deviations; the bound is 2.1e-05', nhwc bf16 numba: 2.68, nhwc bf16 numba fused: 3.26}
    features.2.block.1.0: {nchw fp32 stock: 15.2, nhwc fp32 stock: 6.15, nchw bf16 stock: 'slow: about 58 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 43.3 ms, far behind the best choice', nhwc fp32 depthwise: 7.86, nhwc bf16 depthwise: 5.48}
    features.2.block.1.1: {nchw fp32 stock: 2.52, nhwc fp32 stock: 'inaccurate: output is off by 2.1e-04 at a mean of 100 deviations; the bound is 4.6e-05', nhwc fp32 numba: 0.951, nhwc fp32 numba fused: 1.04, nchw bf16 stock: 0.996, nhwc bf16 stock: 1.45, nhwc bf16 numba: 0.751, nhwc bf16 numba fused: 0.874}
    features.2.block.2.0: {nchw fp32 stock: 3.16, nhwc fp32 stock: 2.05, nchw bf16 stock: 2.31, nhwc bf16 stock: 1.18, nhwc fp32 matmul: 3.46, nhwc bf16 matmul: 1.41}
    features.2.block.2.1: {nchw fp32 stock: 0.905, nhwc fp32 stock: 'inaccurate: output is off by 1.6e-04 at a mean of 100 deviations; the bound is 4.2e-05', nhwc fp32 numba: 0.325, nchw bf16 stock: 0.394, nhwc bf16 stock: 'slow: about 3.63 ms, far behind the best choice', nhwc bf16 numba: 0.317}
    features.3.block.0.0: {nchw fp32 stock: 4.44, nhwc fp32 stock: 2.47, nchw bf16 stock: 2.53, nhwc bf16 stock: 1.28, nhwc fp32 matmul: 3.0, nhwc bf16 matmul: 1.91}
    features.3.block.0.1: {nchw fp32 stock: 3.22, nhwc fp32 stock: 'slow: about 4.37 ms, far behind the best choice', nhwc fp32 numba: 0.957, nhwc fp32 numba fused: 1.36, nchw bf16 stock: 1.14, nhwc bf16 stock: 'slow: about 5.75 ms, far behind the best choice', nhwc bf16 numba: 0.824, nhwc bf16 numba fused: 1.01}
    features.3.block.1.0: {nchw fp32 stock: 6.12, nhwc fp32 stock: 3.97, nchw bf16 stock: 4.0, nhwc bf16 stock: 1.77, nhwc fp32 depthwise: 4.5, nhwc bf16 depthwise: 3.29}
    features.3.block.1.1: {nchw fp32 stock: 3.22, nhwc fp32 stock: 'slow: about 4.37 ms, far behind the best choice', nhwc fp32 numba: 0.957, nhwc fp32 numba fused: 1.36, nchw bf16 stock: 1.14, nhwc bf16 stock: 'slow: about 5.75 ms, far behind the best choice', nhwc bf16 numba: 0.824, nhwc bf16 numba fused: 1.01}
    features.3.block.2.0: {nchw fp32 stock: 4.18, nhwc fp32 stock: 2.43, nchw bf16 stock: 2.72, nhwc bf16 stock: 1.43, nhwc fp32 matmul: 3.17, nhwc bf16 matmul: 1.65}
    features.3.block.2.1: {nchw fp32 stock: 0.905, nhwc fp32 stock: 'inaccurate: output is off by 1.6e-04 at a mean of 100 deviations; the bound is 4.2e-05', nhwc fp32 numba: 0.325, nchw bf16 stock: 0.394, nhwc bf16 stock: 'slow: about 3.63 ms, far behind the best choice', nhwc bf16 numba: 0.317}
    features.4.block.0.0: {nchw fp32 stock: 4.44, nhwc fp32 stock: 2.47, nchw bf16 stock: 2.53, nhwc bf16 stock: 1.28, nhwc fp32 matmul: 3.0, nhwc bf16 matmul: 1.91}
    features.4.block.0.1: {nchw fp32 stock: 3.22, nhwc fp32 stock: 'slow: about 4.37 ms, far behind the best choice', nhwc fp32 numba: 0.957, nhwc fp32 numba fused: 1.36, nchw bf16 stock: 1.14, nhwc bf16 stock: 'slow: about 5.75 ms, far behind the best choice', nhwc bf16 numba: 0.824, nhwc bf16 numba fused: 1.01}
    features.4.block.1.0: {nchw fp32 stock: 'slow: about 13.9 ms, far behind the best choice', nhwc fp32 stock: 6.67, nchw bf16 stock: 'slow: about 54 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 63.9 ms, far behind the best choice', nhwc fp32 depthwise: 3.76, nhwc bf16 depthwise: 2.76}
    features.4.block.1.1: {nchw fp32 stock: 0.672, nhwc fp32 stock: 'inaccurate: output is off by 7.4e-05 at a mean of 100 deviations; the bound is 4.3e-05', nhwc fp32 numba: 0.274, nhwc fp32 numba fused: 0.729, nchw bf16 stock: 0.289, nhwc bf16 stock: 1.35, nhwc bf16 numba: 0.268, nhwc bf16 numba fused: 0.296}
    features.4.block.2.fc1: {nchw fp32 stock: 0.381, nhwc fp32 stock: 0.332, nchw bf16 stock: 0.462, nhwc bf16 stock: 0.362, nhwc fp32 matmul: 0.233, nhwc bf16 matmul: 0.581}
    features.4.block.2.fc2: {nchw fp32 stock: 0.37, nhwc fp32 stock: 0.318, nchw bf16 stock: 0.539, nhwc bf16 stock: 0.378, nhwc fp32 matmul: 0.196, nhwc bf16 matmul: 0.377}
    features.4.block.3.0: {nchw fp32 stock: 1.73, nhwc fp32 stock: 1.18, nchw bf16 stock: 1.15, nhwc bf16 stock: 0.906, nhwc fp32 matmul: 1.25, nhwc bf16 matmul: 1.02}
    features.4.block.3.1: {nchw fp32 stock: 0.401, nhwc fp32 stock: 'inaccurate: output is off by 9.8e-05 at a mean of 100 deviations; the bound is 4.3e-05', nhwc fp32 numba: 0.249, nchw bf16 stock: 0.201, nhwc bf16 stock: 1.02, nhwc bf16 numba: 0.22}
    features.5.block.0.0: {nchw fp32 stock: 2.15, nhwc fp32 stock: 1.49, nchw bf16 stock: 1.53, nhwc bf16 stock: 0.968, nhwc fp32 matmul: 1.84, nhwc bf16 matmul: 1.2}
    features.5.block.0.1: {nchw fp32 stock: 1.15, nhwc fp32 stock: 'inaccurate: output is off by 6.4e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 numba: 0.417, nhwc fp32 numba fused: 0.551, nchw bf16 stock: 0.541, nhwc bf16 stock: 1.71, nhwc bf16 numba: 0.425, nhwc bf16 numba fused: 0.47}
    features.5.block.1.0: {nchw fp32 stock: 10.1, nhwc fp32 stock: 5.26, nchw bf16 stock: 'slow: about 15.1 ms, far behind the best choice', nhwc bf16 stock: 11.0, nhwc fp32 depthwise: 3.12, nhwc bf16 depthwise: 2.86}
    features.5.block.1.1: {nchw fp32 stock: 1.15, nhwc fp32 stock: 'inaccurate: output is off by 6.4e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 numba: 0.417, nhwc fp32 numba fused: 0.551, nchw bf16 stock: 0.541, nhwc bf16 stock: 1.71, nhwc bf16 numba: 0.425, nhwc bf16 numba fused: 0.47}
    features.5.block.2.fc1: {nchw fp32 stock: 0.357, nhwc fp32 stock: 0.339, nchw bf16 stock: 0.457, nhwc bf16 stock: 0.4, nhwc fp32 matmul: 0.215, nhwc bf16 matmul: 0.394}
    features.5.block.2.fc2: {nchw fp32 stock: 0.397, nhwc fp32 stock: 0.396, nchw bf16 stock: 0.536, nhwc bf16 stock: 0.407, nhwc fp32 matmul: 0.286, nhwc bf16 matmul: 0.373}
    features.5.block.3.0: {nchw fp32 stock: 2.23, nhwc fp32 stock: 1.55, nchw bf16 stock: 1.52, nhwc bf16 stock: 1.05, nhwc fp32 matmul: 1.79, nhwc bf16 matmul: 1.16}
    features.5.block.3.1: {nchw fp32 stock: 0.401, nhwc fp32 stock: 'inaccurate: output is off by 9.8e-05 at a mean of 100 deviations; the bound is 4.3e-05', nhwc fp32 numba: 0.249, nchw bf16 stock: 0.201, nhwc bf16 stock: 1.02, nhwc bf16 numba: 0.22}
    features.6.block.0.0: {nchw fp32 stock: 2.15, nhwc fp32 stock: 1.49, nchw bf16 stock: 1.53, nhwc bf16 stock: 0.968, nhwc fp32 matmul: 1.84, nhwc bf16 matmul: 1.2}
    features.6.block.0.1: {nchw fp32 stock: 1.15, nhwc fp32 stock: 'inaccurate: output is off by 6.4e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 numba: 0.417, nhwc fp32 numba fused: 0.551, nchw bf16 stock: 0.541, nhwc bf16 stock: 1.71, nhwc bf16 numba: 0.425, nhwc bf16 numba fused: 0.47}
    features.6.block.1.0: {nchw fp32 stock: 10.1, nhwc fp32 stock: 5.26, nchw bf16 stock: 'slow: about 15.1 ms, far behind the best choice', nhwc bf16 stock: 11.0, nhwc fp32 depthwise: 3.12, nhwc bf16 depthwise: 2.86}
    features.6.block.1.1: {nchw fp32 stock: 1.15, nhwc fp32 stock: 'inaccurate: output is off by 6.4e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 numba: 0.417, nhwc fp32 numba fused: 0.551, nchw bf16 stock: 0.541, nhwc bf16 stock: 1.71, nhwc bf16 numba: 0.425, nhwc bf16 numba fused: 0.47}
    features.6.block.2.fc1: {nchw fp32 stock: 0.357, nhwc fp32 stock: 0.339, nchw bf16 stock: 0.457, nhwc bf16 stock: 0.4, nhwc fp32 matmul: 0.215, nhwc bf16 matmul: 0.394}
    features.6.block.2.fc2: {nchw fp32 stock: 0.397, nhwc fp32 stock: 0.396, nchw bf16 stock: 0.536, nhwc bf16 stock: 0.407, nhwc fp32 matmul: 0.286, nhwc bf16 matmul: 0.373}
    features.6.block.3.0: {nchw fp32 stock: 2.23, nhwc fp32 stock: 1.55, nchw bf16 stock: 1.52, nhwc bf16 stock: 1.05, nhwc fp32 matmul: 1.79, nhwc bf16 matmul: 1.16}
    features.6.block.3.1: {nchw fp32 stock: 0.401, nhwc fp32 stock: 'inaccurate: output is off by 9.8e-05 at a mean of 100 deviations; the bound is 4.3e-05', nhwc fp32 numba: 0.249, nchw bf16 stock: 0.201, nhwc bf16 stock: 1.02, nhwc bf16 numba: 0.22}
    features.7.block.0.0: {nchw fp32 stock: 3.89, nhwc fp32 stock: 2.51, nchw bf16 stock: 2.2, nhwc bf16 stock: 1.47, nhwc fp32 matmul: 3.23, nhwc bf16 matmul: 1.68}
    features.7.block.0.1: {nchw fp32 stock: 2.81, nhwc fp32 stock: 'inaccurate: output is off by 7.8e-05 at a mean of 100 deviations; the bound is 4.4e-05', nhwc fp32 numba: 0.732, nhwc fp32 numba fused: 0.904, nchw bf16 stock: 0.951, nhwc bf16 stock: 1.47, nhwc bf16 numba: 0.685, nhwc bf16 numba fused: 0.856}
    features.7.block.1.0: {nchw fp32 stock: 2.78, nhwc fp32 stock: 0.959, nchw bf16 stock: 'slow: about 36 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 37.9 ms, far behind the best choice', nhwc fp32 depthwise: 1.73, nhwc bf16 depthwise: 1.19}
    features.7.block.1.1: {nchw fp32 stock: 0.699, nhwc fp32 stock: 'inaccurate: weight gradient is off by 6.7e-05 at a mean of 100 deviations; the bound is 6.1e-05', nhwc fp32 numba: 0.338, nhwc fp32 numba fused: 0.375, nchw bf16 stock: 0.397, nhwc bf16 stock: 0.362, nhwc bf16 numba: 0.273, nhwc bf16 numba fused: 0.293}
    features.7.block.2.0: {nchw fp32 stock: 2.96, nhwc fp32 stock: 2.62, nchw bf16 stock: 1.97, nhwc bf16 stock: 1.05, nhwc fp32 matmul: 3.27, nhwc bf16 matmul: 1.09}
    features.7.block.2.1: {nchw fp32 stock: 0.246, nhwc fp32 stock: 'inaccurate: input gradient is off by 4.8e-05 at a mean of 100 deviations; the bound is 3.5e-05', nhwc fp32 numba: 0.215, nchw bf16 stock: 0.183, nhwc bf16 stock: 0.194, nhwc bf16 numba: 0.167}
    features.8.block.0.0: {nchw fp32 stock: 2.13, nhwc fp32 stock: 1.63, nchw bf16 stock: 1.32, nhwc bf16 stock: 1.28, nhwc fp32 matmul: 1.43, nhwc bf16 matmul: 1.33}
    features.8.block.0.1: {nchw fp32 stock: 0.508, nhwc fp32 stock: 'inaccurate: input gradient is off by 4.3e-05 at a mean of 100 deviations; the bound is 3.4e-05', nhwc fp32 numba: 0.274, nhwc fp32 numba fused: 0.317, nchw bf16 stock: 0.399, nhwc bf16 stock: 0.586, nhwc bf16 numba: 0.246, nhwc bf16 numba fused: 0.236}
    features.8.block.1.0: {nchw fp32 stock: 1.5, nhwc fp32 stock: 0.78, nchw bf16 stock: 1.23, nhwc bf16 stock: 0.587, nhwc fp32 depthwise: 1.06, nhwc bf16 depthwise: 1.01}
    features.8.block.1.1: {nchw fp32 stock: 0.508, nhwc fp32 stock: 'inaccurate: input gradient is off by 4.3e-05 at a mean of 100 deviations; the bound is 3.4e-05', nhwc fp32 numba: 0.274, nhwc fp32 numba fused: 0.317, nchw bf16 stock: 0.399, nhwc bf16 stock: 0.586, nhwc bf16 numba: 0.246, nhwc bf16 numba fused: 0.236}
    features.8.block.2.0: {nchw fp32 stock: 1.85, nhwc fp32 stock: 1.4, nchw bf16 stock: 1.19, nhwc bf16 stock: 1.08, nhwc fp32 matmul: 1.48, nhwc bf16 matmul: 1.12}
    features.8.block.2.1: {nchw fp32 stock: 0.246, nhwc fp32 stock: 'inaccurate: input gradient is off by 4.8e-05 at a mean of 100 deviations; the bound is 3.5e-05', nhwc fp32 numba: 0.215, nchw bf16 stock: 0.183, nhwc bf16 stock: 0.194, nhwc bf16 numba: 0.167}
    features.9.block.0.0: {nchw fp32 stock: 1.62, nhwc fp32 stock: 1.21, nchw bf16 stock: 1.14, nhwc bf16 stock: 0.923, nhwc fp32 matmul: 1.26, nhwc bf16 matmul: 0.969}
    features.9.block.0.1: {nchw fp32 stock: 0.511, nhwc fp32 stock: 'inaccurate: output is off by 4.2e-05 at a mean of 100 deviations; the bound is 2.1e-05', nhwc fp32 numba: 0.236, nhwc fp32 numba fused: 0.27, nchw bf16 stock: 0.297, nhwc bf16 stock: 0.722, nhwc bf16 numba: 0.231, nhwc bf16 numba fused: 0.269}
    features.9.block.1.0: {nchw fp32 stock: 1.4, nhwc fp32 stock: 0.609, nchw bf16 stock: 1.16, nhwc bf16 stock: 0.502, nhwc fp32 depthwise: 0.866, nhwc bf16 depthwise: 0.873}
    features.9.block.1.1: {nchw fp32 stock: 0.511, nhwc fp32 stock: 'inaccurate: output is off by 4.2e-05 at a mean of 100 deviations; the bound is 2.1e-05', nhwc fp32 numba: 0.236, nhwc fp32 numba fused: 0.27, nchw bf16 stock: 0.297, nhwc bf16 stock: 0.722, nhwc bf16 numba: 0.231, nhwc bf16 numba fused: 0.269}
    features.9.block.2.0: {nchw fp32 stock: 1.96, nhwc fp32 stock: 1.36, nchw bf16 stock: 1.19, nhwc bf16 stock: 0.941, nhwc fp32 matmul: 1.35, nhwc bf16 matmul: 0.98}
    features.9.block.2.1: {nchw fp32 stock: 0.246, nhwc fp32 stock: 'inaccurate: input gradient is off by 4.8e-05 at a mean of 100 deviations; the bound is 3.5e-05', nhwc fp32 numba: 0.215, nchw bf16 stock: 0.183, nhwc bf16 stock: 0.194, nhwc bf16 numba: 0.167}
    features.10.block.0.0: {nchw fp32 stock: 1.62, nhwc fp32 stock: 1.21, nchw bf16 stock: 1.14, nhwc bf16 stock: 0.923, nhwc fp32 matmul: 1.26, nhwc bf16 matmul: 0.969}
    features.10.block.0.1: {nchw fp32 stock: 0.511, nhwc fp32 stock: 'inaccurate: output is off by 4.2e-05 at a mean of 100 deviations; the bound is 2.1e-05', nhwc fp32 numba: 0.236, nhwc fp32 numba fused: 0.27, nchw bf16 stock: 0.297, nhwc bf16 stock: 0.722, nhwc bf16 numba: 0.231, nhwc bf16 numba fused: 0.269}
    features.10.block.1.0: {nchw fp32 stock: 1.4, nhwc fp32 stock: 0.609, nchw bf16 stock: 1.16, nhwc bf16 stock: 0.502, nhwc fp32 depthwise: 0.866, nhwc bf16 depthwise: 0.873}
    features.10.block.1.1: {nchw fp32 stock: 0.511, nhwc fp32 stock: 'inaccurate: output is off by 4.2e-05 at a mean of 100 deviations; the bound is 2.1e-05', nhwc fp32 numba: 0.236, nhwc fp32 numba fused: 0.27, nchw bf16 stock: 0.297, nhwc bf16 stock: 0.722, nhwc bf16 numba: 0.231, nhwc bf16 numba fused: 0.269}
    features.10.block.2.0: {nchw fp32 stock: 1.96, nhwc fp32 stock: 1.36, nchw bf16 stock: 1.19, nhwc bf16 stock: 0.941, nhwc fp32 matmul: 1.35, nhwc bf16 matmul: 0.98}
    features.10.block.2.1: {nchw fp32 stock: 0.246, nhwc fp32 stock: 'inaccurate: input gradient is off by 4.8e-05 at a mean of 100 deviations; the bound is 3.5e-05', nhwc fp32 numba: 0.215, nchw bf16 stock: 0.183, nhwc bf16 stock: 0.194, nhwc bf16 numba: 0.167}
    features.11.block.0.0: {nchw fp32 stock: 3.22, nhwc fp32 stock: 2.35, nchw bf16 stock: 1.9, nhwc bf16 stock: 1.37, nhwc fp32 matmul: 2.6, nhwc bf16 matmul: 1.46}
    features.11.block.0.1: {nchw fp32 stock: 1.32, nhwc fp32 stock: 'inaccurate: input gradient is off by 4.1e-05 at a mean of 100 deviations; the bound is 3.9e-05', nhwc fp32 numba: 0.408, nhwc fp32 numba fused: 0.514, nchw bf16 stock: 0.77, nhwc bf16 stock: 0.701, nhwc bf16 numba: 0.415, nhwc bf16 numba fused: 0.442}
    features.11.block.1.0: {nchw fp32 stock: 2.29, nhwc fp32 stock: 1.19, nchw bf16 stock: 1.95, nhwc bf16 stock: 0.804, nhwc fp32 depthwise: 1.74, nhwc bf16 depthwise: 1.14}
    features.11.block.1.1: {nchw fp32 stock: 1.32, nhwc fp32 stock: 'inaccurate: input gradient is off by 4.1e-05 at a mean of 100 deviations; the bound is 3.9e-05', nhwc fp32 numba: 0.408, nhwc fp32 numba fused: 0.514, nchw bf16 stock: 0.77, nhwc bf16 stock: 0.701, nhwc bf16 numba: 0.415, nhwc bf16 numba fused: 0.442}
    features.11.block.2.fc1: {nchw fp32 stock: 0.843, nhwc fp32 stock: 0.778, nchw bf16 stock: 0.846, nhwc bf16 stock: 0.699, nhwc fp32 matmul: 0.382, nhwc bf16 matmul: 0.501}
    features.11.block.2.fc2: {nchw fp32 stock: 0.78, nhwc fp32 stock: 0.778, nchw bf16 stock: 0.794, nhwc bf16 stock: 0.922, nhwc fp32 matmul: 0.338, nhwc bf16 matmul: 0.58}
    features.11.block.3.0: {nchw fp32 stock: 4.26, nhwc fp32 stock: 3.51, nchw bf16 stock: 2.22, nhwc bf16 stock: 1.82, nhwc fp32 matmul: 4.09, nhwc bf16 matmul: 1.95}
    features.11.block.3.1: {nchw fp32 stock: 0.319, nhwc fp32 stock: 'inaccurate: output is off by 3.0e-04 at a mean of 1000 deviations; the bound is 2.4e-04', nhwc fp32 numba: 0.222, nchw bf16 stock: 0.336, nhwc bf16 stock: 0.241, nhwc bf16 numba: 0.195}
    features.12.block.0.0: {nchw fp32 stock: 5.5, nhwc fp32 stock: 4.3, nchw bf16 stock: 2.89, nhwc bf16 stock: 2.43, nhwc fp32 matmul: 5.1, nhwc bf16 matmul: 2.67}
    features.12.block.0.1: {nchw fp32 stock: 2.09, nhwc fp32 stock: 'inaccurate: output is off by 4.0e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 numba: 0.682, nhwc fp32 numba fused: 0.688, nchw bf16 stock: 1.16, nhwc bf16 stock: 1.11, nhwc bf16 numba: 0.542, nhwc bf16 numba fused: 0.729}
    features.12.block.1.0: {nchw fp32 stock: 4.46, nhwc fp32 stock: 1.41, nchw bf16 stock: 2.82, nhwc bf16 stock: 1.19, nhwc fp32 depthwise: 2.51, nhwc bf16 depthwise: 2.04}
    features.12.block.1.1: {nchw fp32 stock: 2.09, nhwc fp32 stock: 'inaccurate: output is off by 4.0e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 numba: 0.682, nhwc fp32 numba fused: 0.688, nchw bf16 stock: 1.16, nhwc bf16 stock: 1.11, nhwc bf16 numba: 0.542, nhwc bf16 numba fused: 0.729}
    features.12.block.2.fc1: {nchw fp32 stock: 1.28, nhwc fp32 stock: 1.13, nchw bf16 stock: 1.3, nhwc bf16 stock: 1.02, nhwc fp32 matmul: 0.473, nhwc bf16 matmul: 0.603}
    features.12.block.2.fc2: {nchw fp32 stock: 1.15, nhwc fp32 stock: 1.23, nchw bf16 stock: 1.24, nhwc bf16 stock: 1.3, nhwc fp32 matmul: 0.419, nhwc bf16 matmul: 0.641}
    features.12.block.3.0: {nchw fp32 stock: 5.8, nhwc fp32 stock: 4.49, nchw bf16 stock: 3.18, nhwc bf16 stock: 2.69, nhwc fp32 matmul: 5.4, nhwc bf16 matmul: 2.64}
    features.12.block.3.1: {nchw fp32 stock: 0.319, nhwc fp32 stock: 'inaccurate: output is off by 3.0e-04 at a mean of 1000 deviations; the bound is 2.4e-04', nhwc fp32 numba: 0.222, nchw bf16 stock: 0.336, nhwc bf16 stock: 0.241, nhwc bf16 numba: 0.195}
    features.13.block.0.0: {nchw fp32 stock: 5.5, nhwc fp32 stock: 4.3, nchw bf16 stock: 2.89, nhwc bf16 stock: 2.43, nhwc fp32 matmul: 5.1, nhwc bf16 matmul: 2.67}
    features.13.block.0.1: {nchw fp32 stock: 2.09, nhwc fp32 stock: 'inaccurate: output is off by 4.0e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 numba: 0.682, nhwc fp32 numba fused: 0.688, nchw bf16 stock: 1.16, nhwc bf16 stock: 1.11, nhwc bf16 numba: 0.542, nhwc bf16 numba fused: 0.729}
    features.13.block.1.0: {nchw fp32 stock: 'slow: about 12 ms, far behind the best choice', nhwc fp32 stock: 5.71, nchw bf16 stock: 'slow: about 73.2 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 88 ms, far behind the best choice', nhwc fp32 depthwise: 1.57, nhwc bf16 depthwise: 1.61}
    features.13.block.1.1: {nchw fp32 stock: 0.681, nhwc fp32 stock: 'inaccurate: weight gradient is off by 4.3e-05 at a mean of 100 deviations; the bound is 3.9e-05', nhwc fp32 numba: 0.305, nhwc fp32 numba fused: 0.31, nchw bf16 stock: 0.729, nhwc bf16 stock: 0.327, nhwc bf16 numba: 0.281, nhwc bf16 numba fused: 0.285}
    features.13.block.2.fc1: {nchw fp32 stock: 1.28, nhwc fp32 stock: 1.13, nchw bf16 stock: 1.3, nhwc bf16 stock: 1.02, nhwc fp32 matmul: 0.473, nhwc bf16 matmul: 0.603}
    features.13.block.2.fc2: {nchw fp32 stock: 1.15, nhwc fp32 stock: 1.23, nchw bf16 stock: 1.24, nhwc bf16 stock: 1.3, nhwc fp32 matmul: 0.419, nhwc bf16 matmul: 0.641}
    features.13.block.3.0: {nchw fp32 stock: 2.41, nhwc fp32 stock: 2.1, nchw bf16 stock: 1.54, nhwc bf16 stock: 1.14, nhwc fp32 matmul: 2.28, nhwc bf16 matmul: 1.15}
    features.13.block.3.1: {nchw fp32 stock: 0.169, nhwc fp32 stock: 0.127, nhwc fp32 numba: 0.156, nchw bf16 stock: 0.242, nhwc bf16 stock: 0.126, nhwc bf16 numba: 0.143}
    features.14.block.0.0: {nchw fp32 stock: 3.17, nhwc fp32 stock: 3.0, nchw bf16 stock: 1.8, nhwc bf16 stock: 1.94, nhwc fp32 matmul: 3.23, nhwc bf16 matmul: 1.55}
    features.14.block.0.1: {nchw fp32 stock: 0.9, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.6e-04 at a mean of 1000 deviations; the bound is 2.5e-04', nhwc fp32 numba: 0.286, nhwc fp32 numba fused: 0.398, nchw bf16 stock: 2.0, nhwc bf16 stock: 0.424, nhwc bf16 numba: 0.291, nhwc bf16 numba fused: 0.364}
    features.14.block.1.0: {nchw fp32 stock: 'slow: about 12.7 ms, far behind the best choice', nhwc fp32 stock: 5.83, nchw bf16 stock: 'slow: about 12.2 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 20.5 ms, far behind the best choice', nhwc fp32 depthwise: 1.28, nhwc bf16 depthwise: 1.39}
    features.14.block.1.1: {nchw fp32 stock: 0.9, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.6e-04 at a mean of 1000 deviations; the bound is 2.5e-04', nhwc fp32 numba: 0.286, nhwc fp32 numba fused: 0.398, nchw bf16 stock: 2.0, nhwc bf16 stock: 0.424, nhwc bf16 numba: 0.291, nhwc bf16 numba fused: 0.364}
    features.14.block.2.fc1: {nchw fp32 stock: 1.76, nhwc fp32 stock: 1.98, nchw bf16 stock: 1.78, nhwc bf16 stock: 1.17, nhwc fp32 matmul: 0.671, nhwc bf16 matmul: 0.753}
    features.14.block.2.fc2: {nchw fp32 stock: 'slow: about 3.61 ms, far behind the best choice', nhwc fp32 stock: 1.64, nchw bf16 stock: 1.47, nhwc bf16 stock: 1.65, nhwc fp32 matmul: 0.546, nhwc bf16 matmul: 0.747}
    features.14.block.3.0: {nchw fp32 stock: 2.83, nhwc fp32 stock: 2.97, nchw bf16 stock: 1.96, nhwc bf16 stock: 1.92, nhwc fp32 matmul: 3.19, nhwc bf16 matmul: 1.51}
    features.14.block.3.1: {nchw fp32 stock: 0.169, nhwc fp32 stock: 0.127, nhwc fp32 numba: 0.156, nchw bf16 stock: 0.242, nhwc bf16 stock: 0.126, nhwc bf16 numba: 0.143}
    features.15.block.0.0: {nchw fp32 stock: 3.17, nhwc fp32 stock: 3.0, nchw bf16 stock: 1.8, nhwc bf16 stock: 1.94, nhwc fp32 matmul: 3.23, nhwc bf16 matmul: 1.55}
    features.15.block.0.1: {nchw fp32 stock: 0.9, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.6e-04 at a mean of 1000 deviations; the bound is 2.5e-04', nhwc fp32 numba: 0.286, nhwc fp32 numba fused: 0.398, nchw bf16 stock: 2.0, nhwc bf16 stock: 0.424, nhwc bf16 numba: 0.291, nhwc bf16 numba fused: 0.364}
    features.15.block.1.0: {nchw fp32 stock: 'slow: about 12.7 ms, far behind the best choice', nhwc fp32 stock: 5.83, nchw bf16 stock: 'slow: about 12.2 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 20.5 ms, far behind the best choice', nhwc fp32 depthwise: 1.28, nhwc bf16 depthwise: 1.39}
    features.15.block.1.1: {nchw fp32 stock: 0.9, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.6e-04 at a mean of 1000 deviations; the bound is 2.5e-04', nhwc fp32 numba: 0.286, nhwc fp32 numba fused: 0.398, nchw bf16 stock: 2.0, nhwc bf16 stock: 0.424, nhwc bf16 numba: 0.291, nhwc bf16 numba fused: 0.364}
    features.15.block.2.fc1: {nchw fp32 stock: 1.76, nhwc fp32 stock: 1.98, nchw bf16 stock: 1.78, nhwc bf16 stock: 1.17, nhwc fp32 matmul: 0.671, nhwc bf16 matmul: 0.753}
    features.15.block.2.fc2: {nchw fp32 stock: 'slow: about 3.61 ms, far behind the best choice', nhwc fp32 stock: 1.64, nchw bf16 stock: 1.47, nhwc bf16 stock: 1.65, nhwc fp32 matmul: 0.546, nhwc bf16 matmul: 0.747}
    features.15.block.3.0: {nchw fp32 stock: 2.83, nhwc fp32 stock: 2.97, nchw bf16 stock: 1.96, nhwc bf16 stock: 1.92, nhwc fp32 matmul: 3.19, nhwc bf16 matmul: 1.51}
    features.15.block.3.1: {nchw fp32 stock: 0.169, nhwc fp32 stock: 0.127, nhwc fp32 numba: 0.156, nchw bf16 stock: 0.242, nhwc bf16 stock: 0.126, nhwc bf16 numba: 0.143}
    features.16.0: {nchw fp32 stock: 3.17, nhwc fp32 stock: 3.0, nchw bf16 stock: 1.8, nhwc bf16 stock: 1.94, nhwc fp32 matmul: 3.23, nhwc bf16 matmul: 1.55}
    features.16.1: {nchw fp32 stock: 0.9, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.6e-04 at a mean of 1000 deviations; the bound is 2.5e-04', nhwc fp32 numba: 0.286, nhwc fp32 numba fused: 0.398, nchw bf16 stock: 2.0, nhwc bf16 stock: 0.424, nhwc bf16 numba: 0.291, nhwc bf16 numba fused: 0.364}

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
  - {module: '', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [2], weights: fp32, inputs: [16x3x160x160]}
  - {module: features, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x3x160x160], inner: true}
  - {module: features.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x3x160x160], inner: true}
  - {module: features.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x16x80x80], inner: true}
  - {module: features.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x16x80x80], inner: true}
  - {module: features.3, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x24x40x40], inner: true}
  - {module: features.4, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x24x40x40], inner: true}
  - {module: features.5, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x40x20x20], inner: true}
  - {module: features.6, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x40x20x20], inner: true}
  - {module: features.7, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x40x20x20], inner: true}
  - {module: features.8, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x80x10x10], inner: true}
  - {module: features.9, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x80x10x10], inner: true}
  - {module: features.10, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x80x10x10], inner: true}
  - {module: features.11, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x80x10x10], inner: true}
  - {module: features.12, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x112x10x10], inner: true}
  - {module: features.13, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x112x10x10], inner: true}
  - {module: features.14, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x160x5x5], inner: true}
  - {module: features.15, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x160x5x5], inner: true}
  - {module: features.16, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [16x160x5x5], inner: true}

# Shows that the file is whole.
end: true

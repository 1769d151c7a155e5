# An autotune recipe. `autotune show FILE` explains it.
format: 1
model: MobileNetV3
precision: bf16-mixed
convert_weights: true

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
  features.5.block.2.fc2: {layout: nchw, precision: bf16}
  features.5.block.3.1: {layout: nhwc, precision: bf16, kernel: numba}
  features.6.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.6.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.6.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.6.block.2.fc2: {layout: nchw, precision: bf16}
  features.6.block.3.1: {layout: nhwc, precision: bf16, kernel: numba}
  features.7.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.7.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.7.block.2.1: {layout: nhwc, precision: bf16, kernel: numba}
  features.8.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.8.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.8.block.2.1: {layout: nhwc, precision: bf16, kernel: numba}
  features.9.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.9.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.9.block.2.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.10.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.10.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.10.block.2.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.11.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.11.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.11.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.11.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.11.block.3.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  features.12.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.12.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.12.block.2.fc1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.12.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.12.block.3.1: {layout: nhwc, precision: bf16, kernel: numba}
  features.13.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  features.13.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true, norm_precision: fp32}
  features.13.block.2.fc1: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.13.block.2.fc2: {layout: nhwc, precision: fp32, conv_kernel: matmul}
  features.13.block.3.1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.14.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.14.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.14.block.2.fc1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.14.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.14.block.3.1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.15.block.0.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  features.15.block.1.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: depthwise, fuse: true}
  features.15.block.2.fc1: {layout: nhwc, precision: bf16, conv_kernel: matmul}
  features.15.block.2.fc2: {layout: nhwc, precision: bf16, conv_kernel: matmul}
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
  gain_over_stock: {value: 2.866, low: 2.423, high: 3.39}
  gain_over_best_uniform: {value: 1.847, low: 1.759, high: 1.94}
  best_uniform: uniform nhwc fp32
  timings:
  - {name: stock, ms: {value: 482.5, low: 420.1, high: 554.2}, samples: 2, peak_mb: 210.56}
  - {name: uniform nchw bf16, ms: {value: 482.5, low: 420.1, high: 554.2}, samples: 2, peak_mb: 210.56}
  - {name: uniform nhwc bf16, ms: {value: 532.8, low: 532.8, high: 532.8}, samples: 0, abandoned: true}
  - {name: uniform nchw fp32, ms: {value: 377.7, low: 328.8, high: 433.8}, samples: 2, peak_mb: 377.41}
  - {name: uniform nhwc fp32, ms: {value: 303.7, low: 284.5, high: 324.2}, samples: 16, peak_mb: 377.41}
  - {name: recipe, ms: {value: 168.4, low: 159.7, high: 177.5}, samples: 16, peak_mb: 190.06}
  budget_seconds: 60.0
  tuning_seconds: 58.2
  trials: 15
  conversions:
    stock: 0
    recipe: 1
  alternatives:
    features.0.0: {nchw fp32 stock: 1.88, nhwc fp32 stock: 1.23, nchw bf16 stock: 1.52, nhwc bf16 stock: 1.13}
    features.0.1: {nchw fp32 stock: 2.49, nhwc fp32 stock: 'inaccurate: output is off by 4.4e-04 at a mean of 100 deviations; the bound is 2.4e-05', nhwc fp32 numba: 0.926, nhwc fp32 numba fused: 0.915, nchw bf16 stock: 0.908, nhwc bf16 stock: 1.92, nhwc bf16 numba: 0.684, nhwc bf16 numba fused: 0.823}
    features.1.block.0.0: {nchw fp32 stock: 4.42, nhwc fp32 stock: 1.93, nchw bf16 stock: 3.97, nhwc bf16 stock: 1.09, nhwc fp32 depthwise: 3.09, nhwc bf16 depthwise: 2.45}
    features.1.block.0.1: {nchw fp32 stock: 2.37, nhwc fp32 stock: 'inaccurate: output is off by 2.1e-04 at a mean of 100 deviations; the bound is 4.4e-05', nhwc fp32 numba: 0.79, nhwc fp32 numba fused: 1.13, nchw bf16 stock: 0.877, nhwc bf16 stock: 'inaccurate: running variance is off by 3.3e-04 at a mean of 100 deviations; the bound is 2.2e-04', nhwc bf16 numba: 0.653, nhwc bf16 numba fused: 0.807}
    features.1.block.1.0: {nchw fp32 stock: 'slow: about 4.67 ms, far behind the best choice', nhwc fp32 stock: 1.93, nchw bf16 stock: 3.44, nhwc bf16 stock: 0.919, nhwc fp32 matmul: 3.44, nhwc bf16 matmul: 1.9}
    features.1.block.1.1: {nchw fp32 stock: 2.54, nhwc fp32 stock: 'inaccurate: output is off by 6.0e-05 at a mean of 100 deviations; the bound is 2.6e-05', nhwc fp32 numba: 0.908, nchw bf16 stock: 0.91, nhwc bf16 stock: 1.98, nhwc bf16 numba: 0.785}
    features.2.block.0.0: {nchw fp32 stock: 9.54, nhwc fp32 stock: 6.26, nchw bf16 stock: 8.24, nhwc bf16 stock: 3.17, nhwc fp32 matmul: 'slow: about 18.6 ms, far behind the best choice', nhwc bf16 matmul: 5.27}
    features.2.block.0.1: {nchw fp32 stock: 'slow: about 22 ms, far behind the best choice', nhwc fp32 stock: 'inaccurate: output is off by 2.4e-04 at a mean of 100 deviations; the bound is 2.7e-05', nhwc fp32 numba: 'slow: about 16.4 ms, far behind the best choice', nhwc fp32 numba fused: 6.98, nchw bf16 stock: 5.22, nhwc bf16 stock: 'inaccurate: running variance is off by 3.8e-05 at a mean of 100 deviations; the bound is 2.1e-05', nhwc bf16 numba: 2.68, nhwc bf16 numba fused: 3.26}
    features.2.block.1.0: {nchw fp32 stock: 'slow: about 52.8 ms, far behind the best choice', nhwc fp32 stock: 5.55, nchw bf16 stock: 'slow: about 55.9 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 47.7 ms, far behind the best choice', nhwc fp32 depthwise: 7.52, nhwc bf16 depthwise: 4.54}
    features.2.block.1.1: {nchw fp32 stock: 2.52, nhwc fp32 stock: 'inaccurate: output is off by 2.1e-04 at a mean of 100 deviations; the bound is 4.6e-05', nhwc fp32 numba: 0.951, nhwc fp32 numba fused: 1.04, nchw bf16 stock: 0.996, nhwc bf16 stock: 1.45, nhwc bf16 numba: 0.751, nhwc bf16 numba fused: 0.874}
    features.2.block.2.0: {nchw fp32 stock: 3.11, nhwc fp32 stock: 1.9, nchw bf16 stock: 2.24, nhwc bf16 stock: 1.34, nhwc fp32 matmul: 2.94, nhwc bf16 matmul: 1.46}
    features.2.block.2.1: {nchw fp32 stock: 0.905, nhwc fp32 stock: 'inaccurate: output is off by 1.6e-04 at a mean of 100 deviations; the bound is 4.2e-05', nhwc fp32 numba: 0.325, nchw bf16 stock: 0.394, nhwc bf16 stock: 'slow: about 3.63 ms, far behind the best choice', nhwc bf16 numba: 0.317}
    features.3.block.0.0: {nchw fp32 stock: 4.75, nhwc fp32 stock: 2.13, nchw bf16 stock: 2.44, nhwc bf16 stock: 1.21, nhwc fp32 matmul: 3.72, nhwc bf16 matmul: 1.9}
    features.3.block.0.1: {nchw fp32 stock: 3.22, nhwc fp32 stock: 'slow: about 4.37 ms, far behind the best choice', nhwc fp32 numba: 0.957, nhwc fp32 numba fused: 1.36, nchw bf16 stock: 1.14, nhwc bf16 stock: 'slow: about 5.75 ms, far behind the best choice', nhwc bf16 numba: 0.824, nhwc bf16 numba fused: 1.01}
    features.3.block.1.0: {nchw fp32 stock: 7.85, nhwc fp32 stock: 3.77, nchw bf16 stock: 4.37, nhwc bf16 stock: 1.75, nhwc fp32 depthwise: 4.91, nhwc bf16 depthwise: 3.13}
    features.3.block.1.1: {nchw fp32 stock: 3.22, nhwc fp32 stock: 'slow: about 4.37 ms, far behind the best choice', nhwc fp32 numba: 0.957, nhwc fp32 numba fused: 1.36, nchw bf16 stock: 1.14, nhwc bf16 stock: 'slow: about 5.75 ms, far behind the best choice', nhwc bf16 numba: 0.824, nhwc bf16 numba fused: 1.01}
    features.3.block.2.0: {nchw fp32 stock: 5.59, nhwc fp32 stock: 2.78, nchw bf16 stock: 2.73, nhwc bf16 stock: 1.33, nhwc fp32 matmul: 4.11, nhwc bf16 matmul: 2.16}
    features.3.block.2.1: {nchw fp32 stock: 0.905, nhwc fp32 stock: 'inaccurate: output is off by 1.6e-04 at a mean of 100 deviations; the bound is 4.2e-05', nhwc fp32 numba: 0.325, nchw bf16 stock: 0.394, nhwc bf16 stock: 'slow: about 3.63 ms, far behind the best choice', nhwc bf16 numba: 0.317}
    features.4.block.0.0: {nchw fp32 stock: 4.75, nhwc fp32 stock: 2.13, nchw bf16 stock: 2.44, nhwc bf16 stock: 1.21, nhwc fp32 matmul: 3.72, nhwc bf16 matmul: 1.9}
    features.4.block.0.1: {nchw fp32 stock: 3.22, nhwc fp32 stock: 'slow: about 4.37 ms, far behind the best choice', nhwc fp32 numba: 0.957, nhwc fp32 numba fused: 1.36, nchw bf16 stock: 1.14, nhwc bf16 stock: 'slow: about 5.75 ms, far behind the best choice', nhwc bf16 numba: 0.824, nhwc bf16 numba fused: 1.01}
    features.4.block.1.0: {nchw fp32 stock: 12.7, nhwc fp32 stock: 5.66, nchw bf16 stock: 'slow: about 62.9 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 72 ms, far behind the best choice', nhwc fp32 depthwise: 3.67, nhwc bf16 depthwise: 2.66}
    features.4.block.1.1: {nchw fp32 stock: 0.672, nhwc fp32 stock: 'inaccurate: output is off by 7.4e-05 at a mean of 100 deviations; the bound is 4.3e-05', nhwc fp32 numba: 0.274, nhwc fp32 numba fused: 0.729, nchw bf16 stock: 0.289, nhwc bf16 stock: 1.35, nhwc bf16 numba: 0.268, nhwc bf16 numba fused: 0.296}
    features.4.block.2.fc1: {nchw fp32 stock: 0.311, nhwc fp32 stock: 0.412, nchw bf16 stock: 0.574, nhwc bf16 stock: 0.445, nhwc fp32 matmul: 0.148, nhwc bf16 matmul: 0.296}
    features.4.block.2.fc2: {nchw fp32 stock: 0.391, nhwc fp32 stock: 0.253, nchw bf16 stock: 0.552, nhwc bf16 stock: 0.44, nhwc fp32 matmul: 0.148, nhwc bf16 matmul: 0.441}
    features.4.block.3.0: {nchw fp32 stock: 1.57, nhwc fp32 stock: 1.02, nchw bf16 stock: 0.956, nhwc bf16 stock: 0.626, nhwc fp32 matmul: 1.38, nhwc bf16 matmul: 0.705}
    features.4.block.3.1: {nchw fp32 stock: 0.401, nhwc fp32 stock: 'inaccurate: output is off by 9.8e-05 at a mean of 100 deviations; the bound is 4.3e-05', nhwc fp32 numba: 0.249, nchw bf16 stock: 0.201, nhwc bf16 stock: 1.02, nhwc bf16 numba: 0.22}
    features.5.block.0.0: {nchw fp32 stock: 2.44, nhwc fp32 stock: 1.62, nchw bf16 stock: 1.35, nhwc bf16 stock: 0.891, nhwc fp32 matmul: 1.74, nhwc bf16 matmul: 1.43}
    features.5.block.0.1: {nchw fp32 stock: 1.15, nhwc fp32 stock: 'inaccurate: output is off by 6.4e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 numba: 0.417, nhwc fp32 numba fused: 0.551, nchw bf16 stock: 0.541, nhwc bf16 stock: 1.71, nhwc bf16 numba: 0.425, nhwc bf16 numba fused: 0.47}
    features.5.block.1.0: {nchw fp32 stock: 11.2, nhwc fp32 stock: 5.02, nchw bf16 stock: 'slow: about 14.8 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 12.2 ms, far behind the best choice', nhwc fp32 depthwise: 2.91, nhwc bf16 depthwise: 2.38}
    features.5.block.1.1: {nchw fp32 stock: 1.15, nhwc fp32 stock: 'inaccurate: output is off by 6.4e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 numba: 0.417, nhwc fp32 numba fused: 0.551, nchw bf16 stock: 0.541, nhwc bf16 stock: 1.71, nhwc bf16 numba: 0.425, nhwc bf16 numba fused: 0.47}
    features.5.block.2.fc1: {nchw fp32 stock: 0.311, nhwc fp32 stock: 0.26, nchw bf16 stock: 0.377, nhwc bf16 stock: 0.322, nhwc fp32 matmul: 0.167, nhwc bf16 matmul: 0.326}
    features.5.block.2.fc2: {nchw fp32 stock: 0.331, nhwc fp32 stock: 0.283, nchw bf16 stock: 0.649, nhwc bf16 stock: 0.338, nhwc fp32 matmul: 0.168, nhwc bf16 matmul: 0.401}
    features.5.block.3.0: {nchw fp32 stock: 2.52, nhwc fp32 stock: 1.57, nchw bf16 stock: 1.68, nhwc bf16 stock: 0.895, nhwc fp32 matmul: 2.08, nhwc bf16 matmul: 0.991}
    features.5.block.3.1: {nchw fp32 stock: 0.401, nhwc fp32 stock: 'inaccurate: output is off by 9.8e-05 at a mean of 100 deviations; the bound is 4.3e-05', nhwc fp32 numba: 0.249, nchw bf16 stock: 0.201, nhwc bf16 stock: 1.02, nhwc bf16 numba: 0.22}
    features.6.block.0.0: {nchw fp32 stock: 2.44, nhwc fp32 stock: 1.62, nchw bf16 stock: 1.35, nhwc bf16 stock: 0.891, nhwc fp32 matmul: 1.74, nhwc bf16 matmul: 1.43}
    features.6.block.0.1: {nchw fp32 stock: 1.15, nhwc fp32 stock: 'inaccurate: output is off by 6.4e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 numba: 0.417, nhwc fp32 numba fused: 0.551, nchw bf16 stock: 0.541, nhwc bf16 stock: 1.71, nhwc bf16 numba: 0.425, nhwc bf16 numba fused: 0.47}
    features.6.block.1.0: {nchw fp32 stock: 11.2, nhwc fp32 stock: 5.02, nchw bf16 stock: 'slow: about 14.8 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 12.2 ms, far behind the best choice', nhwc fp32 depthwise: 2.91, nhwc bf16 depthwise: 2.38}
    features.6.block.1.1: {nchw fp32 stock: 1.15, nhwc fp32 stock: 'inaccurate: output is off by 6.4e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 numba: 0.417, nhwc fp32 numba fused: 0.551, nchw bf16 stock: 0.541, nhwc bf16 stock: 1.71, nhwc bf16 numba: 0.425, nhwc bf16 numba fused: 0.47}
    features.6.block.2.fc1: {nchw fp32 stock: 0.311, nhwc fp32 stock: 0.26, nchw bf16 stock: 0.377, nhwc bf16 stock: 0.322, nhwc fp32 matmul: 0.167, nhwc bf16 matmul: 0.326}
    features.6.block.2.fc2: {nchw fp32 stock: 0.331, nhwc fp32 stock: 0.283, nchw bf16 stock: 0.649, nhwc bf16 stock: 0.338, nhwc fp32 matmul: 0.168, nhwc bf16 matmul: 0.401}
    features.6.block.3.0: {nchw fp32 stock: 2.52, nhwc fp32 stock: 1.57, nchw bf16 stock: 1.68, nhwc bf16 stock: 0.895, nhwc fp32 matmul: 2.08, nhwc bf16 matmul: 0.991}
    features.6.block.3.1: {nchw fp32 stock: 0.401, nhwc fp32 stock: 'inaccurate: output is off by 9.8e-05 at a mean of 100 deviations; the bound is 4.3e-05', nhwc fp32 numba: 0.249, nchw bf16 stock: 0.201, nhwc bf16 stock: 1.02, nhwc bf16 numba: 0.22}
    features.7.block.0.0: {nchw fp32 stock: 4.8, nhwc fp32 stock: 2.7, nchw bf16 stock: 2.72, nhwc bf16 stock: 1.55, nhwc fp32 matmul: 4.69, nhwc bf16 matmul: 1.96}
    features.7.block.0.1: {nchw fp32 stock: 2.81, nhwc fp32 stock: 'inaccurate: output is off by 7.8e-05 at a mean of 100 deviations; the bound is 4.4e-05', nhwc fp32 numba: 0.732, nhwc fp32 numba fused: 0.904, nchw bf16 stock: 0.951, nhwc bf16 stock: 1.47, nhwc bf16 numba: 0.685, nhwc bf16 numba fused: 0.856}
    features.7.block.1.0: {nchw fp32 stock: 3.16, nhwc fp32 stock: 1.04, nchw bf16 stock: 'slow: about 48.7 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 41.8 ms, far behind the best choice', nhwc fp32 depthwise: 3.22, nhwc bf16 depthwise: 1.19}
    features.7.block.1.1: {nchw fp32 stock: 0.699, nhwc fp32 stock: 'inaccurate: weight gradient is off by 6.7e-05 at a mean of 100 deviations; the bound is 6.1e-05', nhwc fp32 numba: 0.338, nhwc fp32 numba fused: 0.375, nchw bf16 stock: 0.397, nhwc bf16 stock: 0.362, nhwc bf16 numba: 0.273, nhwc bf16 numba fused: 0.293}
    features.7.block.2.0: {nchw fp32 stock: 1.59, nhwc fp32 stock: 1.28, nchw bf16 stock: 1.08, nhwc bf16 stock: 0.798, nhwc fp32 matmul: 1.68, nhwc bf16 matmul: 0.873}
    features.7.block.2.1: {nchw fp32 stock: 0.246, nhwc fp32 stock: 'inaccurate: input gradient is off by 4.8e-05 at a mean of 100 deviations; the bound is 3.5e-05', nhwc fp32 numba: 0.215, nchw bf16 stock: 0.183, nhwc bf16 stock: 0.194, nhwc bf16 numba: 0.167}
    features.8.block.0.0: {nchw fp32 stock: 1.38, nhwc fp32 stock: 1.13, nchw bf16 stock: 0.981, nhwc bf16 stock: 0.729, nhwc fp32 matmul: 1.27, nhwc bf16 matmul: 0.828}
    features.8.block.0.1: {nchw fp32 stock: 0.508, nhwc fp32 stock: 'inaccurate: input gradient is off by 4.3e-05 at a mean of 100 deviations; the bound is 3.4e-05', nhwc fp32 numba: 0.274, nhwc fp32 numba fused: 0.317, nchw bf16 stock: 0.399, nhwc bf16 stock: 0.586, nhwc bf16 numba: 0.246, nhwc bf16 numba fused: 0.236}
    features.8.block.1.0: {nchw fp32 stock: 1.47, nhwc fp32 stock: 0.517, nchw bf16 stock: 1.17, nhwc bf16 stock: 0.541, nhwc fp32 depthwise: 0.923, nhwc bf16 depthwise: 0.803}
    features.8.block.1.1: {nchw fp32 stock: 0.508, nhwc fp32 stock: 'inaccurate: input gradient is off by 4.3e-05 at a mean of 100 deviations; the bound is 3.4e-05', nhwc fp32 numba: 0.274, nhwc fp32 numba fused: 0.317, nchw bf16 stock: 0.399, nhwc bf16 stock: 0.586, nhwc bf16 numba: 0.246, nhwc bf16 numba fused: 0.236}
    features.8.block.2.0: {nchw fp32 stock: 1.43, nhwc fp32 stock: 1.2, nchw bf16 stock: 1.05, nhwc bf16 stock: 0.686, nhwc fp32 matmul: 1.36, nhwc bf16 matmul: 0.75}
    features.8.block.2.1: {nchw fp32 stock: 0.246, nhwc fp32 stock: 'inaccurate: input gradient is off by 4.8e-05 at a mean of 100 deviations; the bound is 3.5e-05', nhwc fp32 numba: 0.215, nchw bf16 stock: 0.183, nhwc bf16 stock: 0.194, nhwc bf16 numba: 0.167}
    features.9.block.0.0: {nchw fp32 stock: 1.65, nhwc fp32 stock: 1.08, nchw bf16 stock: 1.01, nhwc bf16 stock: 0.667, nhwc fp32 matmul: 1.23, nhwc bf16 matmul: 0.757}
    features.9.block.0.1: {nchw fp32 stock: 0.511, nhwc fp32 stock: 'inaccurate: output is off by 4.2e-05 at a mean of 100 deviations; the bound is 2.1e-05', nhwc fp32 numba: 0.236, nhwc fp32 numba fused: 0.27, nchw bf16 stock: 0.297, nhwc bf16 stock: 0.722, nhwc bf16 numba: 0.231, nhwc bf16 numba fused: 0.269}
    features.9.block.1.0: {nchw fp32 stock: 1.37, nhwc fp32 stock: 0.535, nchw bf16 stock: 1.12, nhwc bf16 stock: 0.438, nhwc fp32 depthwise: 1.09, nhwc bf16 depthwise: 0.92}
    features.9.block.1.1: {nchw fp32 stock: 0.511, nhwc fp32 stock: 'inaccurate: output is off by 4.2e-05 at a mean of 100 deviations; the bound is 2.1e-05', nhwc fp32 numba: 0.236, nhwc fp32 numba fused: 0.27, nchw bf16 stock: 0.297, nhwc bf16 stock: 0.722, nhwc bf16 numba: 0.231, nhwc bf16 numba fused: 0.269}
    features.9.block.2.0: {nchw fp32 stock: 1.28, nhwc fp32 stock: 1.1, nchw bf16 stock: 0.904, nhwc bf16 stock: 0.799, nhwc fp32 matmul: 1.31, nhwc bf16 matmul: 0.795}
    features.9.block.2.1: {nchw fp32 stock: 0.246, nhwc fp32 stock: 'inaccurate: input gradient is off by 4.8e-05 at a mean of 100 deviations; the bound is 3.5e-05', nhwc fp32 numba: 0.215, nchw bf16 stock: 0.183, nhwc bf16 stock: 0.194, nhwc bf16 numba: 0.167}
    features.10.block.0.0: {nchw fp32 stock: 1.65, nhwc fp32 stock: 1.08, nchw bf16 stock: 1.01, nhwc bf16 stock: 0.667, nhwc fp32 matmul: 1.23, nhwc bf16 matmul: 0.757}
    features.10.block.0.1: {nchw fp32 stock: 0.511, nhwc fp32 stock: 'inaccurate: output is off by 4.2e-05 at a mean of 100 deviations; the bound is 2.1e-05', nhwc fp32 numba: 0.236, nhwc fp32 numba fused: 0.27, nchw bf16 stock: 0.297, nhwc bf16 stock: 0.722, nhwc bf16 numba: 0.231, nhwc bf16 numba fused: 0.269}
    features.10.block.1.0: {nchw fp32 stock: 1.37, nhwc fp32 stock: 0.535, nchw bf16 stock: 1.12, nhwc bf16 stock: 0.438, nhwc fp32 depthwise: 1.09, nhwc bf16 depthwise: 0.92}
    features.10.block.1.1: {nchw fp32 stock: 0.511, nhwc fp32 stock: 'inaccurate: output is off by 4.2e-05 at a mean of 100 deviations; the bound is 2.1e-05', nhwc fp32 numba: 0.236, nhwc fp32 numba fused: 0.27, nchw bf16 stock: 0.297, nhwc bf16 stock: 0.722, nhwc bf16 numba: 0.231, nhwc bf16 numba fused: 0.269}
    features.10.block.2.0: {nchw fp32 stock: 1.28, nhwc fp32 stock: 1.1, nchw bf16 stock: 0.904, nhwc bf16 stock: 0.799, nhwc fp32 matmul: 1.31, nhwc bf16 matmul: 0.795}
    features.10.block.2.1: {nchw fp32 stock: 0.246, nhwc fp32 stock: 'inaccurate: input gradient is off by 4.8e-05 at a mean of 100 deviations; the bound is 3.5e-05', nhwc fp32 numba: 0.215, nchw bf16 stock: 0.183, nhwc bf16 stock: 0.194, nhwc bf16 numba: 0.167}
    features.11.block.0.0: {nchw fp32 stock: 3.08, nhwc fp32 stock: 2.64, nchw bf16 stock: 2.29, nhwc bf16 stock: 1.7, nhwc fp32 matmul: 2.81, nhwc bf16 matmul: 1.72}
    features.11.block.0.1: {nchw fp32 stock: 1.32, nhwc fp32 stock: 'inaccurate: input gradient is off by 4.1e-05 at a mean of 100 deviations; the bound is 3.9e-05', nhwc fp32 numba: 0.408, nhwc fp32 numba fused: 0.514, nchw bf16 stock: 0.77, nhwc bf16 stock: 0.701, nhwc bf16 numba: 0.415, nhwc bf16 numba fused: 0.442}
    features.11.block.1.0: {nchw fp32 stock: 2.7, nhwc fp32 stock: 1.31, nchw bf16 stock: 2.15, nhwc bf16 stock: 0.837, nhwc fp32 depthwise: 1.88, nhwc bf16 depthwise: 1.61}
    features.11.block.1.1: {nchw fp32 stock: 1.32, nhwc fp32 stock: 'inaccurate: input gradient is off by 4.1e-05 at a mean of 100 deviations; the bound is 3.9e-05', nhwc fp32 numba: 0.408, nhwc fp32 numba fused: 0.514, nchw bf16 stock: 0.77, nhwc bf16 stock: 0.701, nhwc bf16 numba: 0.415, nhwc bf16 numba fused: 0.442}
    features.11.block.2.fc1: {nchw fp32 stock: 0.687, nhwc fp32 stock: 0.65, nchw bf16 stock: 0.726, nhwc bf16 stock: 0.567, nhwc fp32 matmul: 0.329, nhwc bf16 matmul: 0.468}
    features.11.block.2.fc2: {nchw fp32 stock: 0.781, nhwc fp32 stock: 'slow: about 2.28 ms, far behind the best choice', nchw bf16 stock: 0.957, nhwc bf16 stock: 0.736, nhwc fp32 matmul: 0.246, nhwc bf16 matmul: 0.397}
    features.11.block.3.0: {nchw fp32 stock: 4.05, nhwc fp32 stock: 3.36, nchw bf16 stock: 2.49, nhwc bf16 stock: 2.13, nhwc fp32 matmul: 4.42, nhwc bf16 matmul: 2.11}
    features.11.block.3.1: {nchw fp32 stock: 0.319, nhwc fp32 stock: 'inaccurate: output is off by 3.0e-04 at a mean of 1000 deviations; the bound is 2.4e-04', nhwc fp32 numba: 0.222, nchw bf16 stock: 0.336, nhwc bf16 stock: 0.241, nhwc bf16 numba: 0.195}
    features.12.block.0.0: {nchw fp32 stock: 6.93, nhwc fp32 stock: 5.82, nchw bf16 stock: 3.5, nhwc bf16 stock: 2.74, nhwc fp32 matmul: 6.86, nhwc bf16 matmul: 3.14}
    features.12.block.0.1: {nchw fp32 stock: 2.09, nhwc fp32 stock: 'inaccurate: output is off by 4.0e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 numba: 0.682, nhwc fp32 numba fused: 0.688, nchw bf16 stock: 1.16, nhwc bf16 stock: 1.11, nhwc bf16 numba: 0.542, nhwc bf16 numba fused: 0.729}
    features.12.block.1.0: {nchw fp32 stock: 4.04, nhwc fp32 stock: 1.19, nchw bf16 stock: 2.69, nhwc bf16 stock: 1.06, nhwc fp32 depthwise: 2.87, nhwc bf16 depthwise: 2.15}
    features.12.block.1.1: {nchw fp32 stock: 2.09, nhwc fp32 stock: 'inaccurate: output is off by 4.0e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 numba: 0.682, nhwc fp32 numba fused: 0.688, nchw bf16 stock: 1.16, nhwc bf16 stock: 1.11, nhwc bf16 numba: 0.542, nhwc bf16 numba fused: 0.729}
    features.12.block.2.fc1: {nchw fp32 stock: 1.35, nhwc fp32 stock: 1.18, nchw bf16 stock: 1.32, nhwc bf16 stock: 1.14, nhwc fp32 matmul: 0.59, nhwc bf16 matmul: 0.618}
    features.12.block.2.fc2: {nchw fp32 stock: 1.17, nhwc fp32 stock: 1.21, nchw bf16 stock: 1.35, nhwc bf16 stock: 1.22, nhwc fp32 matmul: 0.45, nhwc bf16 matmul: 0.619}
    features.12.block.3.0: {nchw fp32 stock: 5.9, nhwc fp32 stock: 5.19, nchw bf16 stock: 3.79, nhwc bf16 stock: 2.84, nhwc fp32 matmul: 7.41, nhwc bf16 matmul: 2.9}
    features.12.block.3.1: {nchw fp32 stock: 0.319, nhwc fp32 stock: 'inaccurate: output is off by 3.0e-04 at a mean of 1000 deviations; the bound is 2.4e-04', nhwc fp32 numba: 0.222, nchw bf16 stock: 0.336, nhwc bf16 stock: 0.241, nhwc bf16 numba: 0.195}
    features.13.block.0.0: {nchw fp32 stock: 6.93, nhwc fp32 stock: 5.82, nchw bf16 stock: 3.5, nhwc bf16 stock: 2.74, nhwc fp32 matmul: 6.86, nhwc bf16 matmul: 3.14}
    features.13.block.0.1: {nchw fp32 stock: 2.09, nhwc fp32 stock: 'inaccurate: output is off by 4.0e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 numba: 0.682, nhwc fp32 numba fused: 0.688, nchw bf16 stock: 1.16, nhwc bf16 stock: 1.11, nhwc bf16 numba: 0.542, nhwc bf16 numba fused: 0.729}
    features.13.block.1.0: {nchw fp32 stock: 'slow: about 15.2 ms, far behind the best choice', nhwc fp32 stock: 4.34, nchw bf16 stock: 'slow: about 79.3 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 86.6 ms, far behind the best choice', nhwc fp32 depthwise: 1.68, nhwc bf16 depthwise: 1.74}
    features.13.block.1.1: {nchw fp32 stock: 0.681, nhwc fp32 stock: 'inaccurate: weight gradient is off by 4.3e-05 at a mean of 100 deviations; the bound is 3.9e-05', nhwc fp32 numba: 0.305, nhwc fp32 numba fused: 0.31, nchw bf16 stock: 0.729, nhwc bf16 stock: 0.327, nhwc bf16 numba: 0.281, nhwc bf16 numba fused: 0.285}
    features.13.block.2.fc1: {nchw fp32 stock: 1.35, nhwc fp32 stock: 1.18, nchw bf16 stock: 1.32, nhwc bf16 stock: 1.14, nhwc fp32 matmul: 0.59, nhwc bf16 matmul: 0.618}
    features.13.block.2.fc2: {nchw fp32 stock: 1.17, nhwc fp32 stock: 1.21, nchw bf16 stock: 1.35, nhwc bf16 stock: 1.22, nhwc fp32 matmul: 0.45, nhwc bf16 matmul: 0.619}
    features.13.block.3.0: {nchw fp32 stock: 2.76, nhwc fp32 stock: 2.14, nchw bf16 stock: 1.7, nhwc bf16 stock: 1.47, nhwc fp32 matmul: 2.85, nhwc bf16 matmul: 1.2}
    features.13.block.3.1: {nchw fp32 stock: 0.169, nhwc fp32 stock: 0.127, nhwc fp32 numba: 0.156, nchw bf16 stock: 0.242, nhwc bf16 stock: 0.126, nhwc bf16 numba: 0.143}
    features.14.block.0.0: {nchw fp32 stock: 3.16, nhwc fp32 stock: 2.66, nchw bf16 stock: 2.25, nhwc bf16 stock: 2.01, nhwc fp32 matmul: 2.68, nhwc bf16 matmul: 1.75}
    features.14.block.0.1: {nchw fp32 stock: 0.9, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.6e-04 at a mean of 1000 deviations; the bound is 2.5e-04', nhwc fp32 numba: 0.286, nhwc fp32 numba fused: 0.398, nchw bf16 stock: 2.0, nhwc bf16 stock: 0.424, nhwc bf16 numba: 0.291, nhwc bf16 numba fused: 0.364}
    features.14.block.1.0: {nchw fp32 stock: 'slow: about 17.9 ms, far behind the best choice', nhwc fp32 stock: 4.7, nchw bf16 stock: 'slow: about 16.9 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 15.7 ms, far behind the best choice', nhwc fp32 depthwise: 1.95, nhwc bf16 depthwise: 1.8}
    features.14.block.1.1: {nchw fp32 stock: 0.9, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.6e-04 at a mean of 1000 deviations; the bound is 2.5e-04', nhwc fp32 numba: 0.286, nhwc fp32 numba fused: 0.398, nchw bf16 stock: 2.0, nhwc bf16 stock: 0.424, nhwc bf16 numba: 0.291, nhwc bf16 numba fused: 0.364}
    features.14.block.2.fc1: {nchw fp32 stock: 1.68, nhwc fp32 stock: 1.92, nchw bf16 stock: 1.66, nhwc bf16 stock: 1.74, nhwc fp32 matmul: 0.841, nhwc bf16 matmul: 0.77}
    features.14.block.2.fc2: {nchw fp32 stock: 1.85, nhwc fp32 stock: 1.97, nchw bf16 stock: 1.64, nhwc bf16 stock: 1.63, nhwc fp32 matmul: 0.583, nhwc bf16 matmul: 0.76}
    features.14.block.3.0: {nchw fp32 stock: 2.84, nhwc fp32 stock: 2.87, nchw bf16 stock: 2.1, nhwc bf16 stock: 1.81, nhwc fp32 matmul: 2.94, nhwc bf16 matmul: 1.44}
    features.14.block.3.1: {nchw fp32 stock: 0.169, nhwc fp32 stock: 0.127, nhwc fp32 numba: 0.156, nchw bf16 stock: 0.242, nhwc bf16 stock: 0.126, nhwc bf16 numba: 0.143}
    features.15.block.0.0: {nchw fp32 stock: 3.16, nhwc fp32 stock: 2.66, nchw bf16 stock: 2.25, nhwc bf16 stock: 2.01, nhwc fp32 matmul: 2.68, nhwc bf16 matmul: 1.75}
    features.15.block.0.1: {nchw fp32 stock: 0.9, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.6e-04 at a mean of 1000 deviations; the bound is 2.5e-04', nhwc fp32 numba: 0.286, nhwc fp32 numba fused: 0.398, nchw bf16 stock: 2.0, nhwc bf16 stock: 0.424, nhwc bf16 numba: 0.291, nhwc bf16 numba fused: 0.364}
    features.15.block.1.0: {nchw fp32 stock: 'slow: about 17.9 ms, far behind the best choice', nhwc fp32 stock: 4.7, nchw bf16 stock: 'slow: about 16.9 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 15.7 ms, far behind the best choice', nhwc fp32 depthwise: 1.95, nhwc bf16 depthwise: 1.8}
    features.15.block.1.1: {nchw fp32 stock: 0.9, nhwc fp32 stock: 'inaccurate: weight gradient is off by 2.6e-04 at a mean of 1000 deviations; the bound is 2.5e-04', nhwc fp32 numba: 0.286, nhwc fp32 numba fused: 0.398, nchw bf16 stock: 2.0, nhwc bf16 stock: 0.424, nhwc bf16 numba: 0.291, nhwc bf16 numba fused: 0.364}
    features.15.block.2.fc1: {nchw fp32 stock: 1.68, nhwc fp32 stock: 1.92, nchw bf16 stock: 1.66, nhwc bf16 stock: 1.74, nhwc fp32 matmul: 0.841, nhwc bf16 matmul: 0.77}
    features.15.block.2.fc2: {nchw fp32 stock: 1.85, nhwc fp32 stock: 1.97, nchw bf16 stock: 1.64, nhwc bf16 stock: 1.63, nhwc fp32 matmul: 0.583, nhwc bf16 matmul: 0.76}
    features.15.block.3.0: {nchw fp32 stock: 2.84, nhwc fp32 stock: 2.87, nchw bf16 stock: 2.1, nhwc bf16 stock: 1.81, nhwc fp32 matmul: 2.94, nhwc bf16 matmul: 1.44}
    features.15.block.3.1: {nchw fp32 stock: 0.169, nhwc fp32 stock: 0.127, nhwc fp32 numba: 0.156, nchw bf16 stock: 0.242, nhwc bf16 stock: 0.126, nhwc bf16 numba: 0.143}
    features.16.0: {nchw fp32 stock: 3.16, nhwc fp32 stock: 2.66, nchw bf16 stock: 2.25, nhwc bf16 stock: 2.01, nhwc fp32 matmul: 2.68, nhwc bf16 matmul: 1.75}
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

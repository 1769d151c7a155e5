# An autotune recipe. `autotune show FILE` explains it.
format: 1
model: ResNet
precision: bf16-mixed

# Yours to edit. A site is a norm with its convolution; delete its line to run it stock.
# layout: nchw or nhwc. precision: fp32, bf16 or fp16.
# Optional: kernel, conv_kernel, fuse, norm_layout, norm_precision.
sites:
  bn1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer1.0.bn1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer1.0.bn2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer1.0.bn3: {layout: nhwc, precision: bf16, kernel: numba}
  layer1.0.downsample.1: {layout: nhwc, precision: bf16, kernel: numba}
  layer1.1.bn1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer1.1.bn2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer1.1.bn3: {layout: nhwc, precision: bf16, kernel: numba}
  layer1.2.bn1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer1.2.bn2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer1.2.bn3: {layout: nhwc, precision: bf16, kernel: numba}
  layer2.0.bn1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer2.0.bn2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer2.0.bn3: {layout: nhwc, precision: bf16, kernel: numba}
  layer2.0.downsample.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  layer2.1.bn1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  layer2.1.bn2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer2.1.bn3: {layout: nhwc, precision: bf16, kernel: numba}
  layer2.2.bn1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  layer2.2.bn2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer2.2.bn3: {layout: nhwc, precision: bf16, kernel: numba}
  layer2.3.bn1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  layer2.3.bn2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer2.3.bn3: {layout: nhwc, precision: bf16, kernel: numba}
  layer3.0.bn1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  layer3.0.bn2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  layer3.0.bn3: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  layer3.0.downsample.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  layer3.1.bn1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  layer3.1.bn2: {layout: nchw, precision: bf16, kernel: numba, fuse: true, norm_layout: nhwc}
  layer3.1.bn3: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  layer3.2.bn1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  layer3.2.bn2: {layout: nchw, precision: bf16, kernel: numba, fuse: true, norm_layout: nhwc}
  layer3.2.bn3: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  layer3.3.bn1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  layer3.3.bn2: {layout: nchw, precision: bf16, kernel: numba, fuse: true, norm_layout: nhwc}
  layer3.3.bn3: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  layer3.4.bn1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  layer3.4.bn2: {layout: nchw, precision: bf16, kernel: numba, fuse: true, norm_layout: nhwc}
  layer3.4.bn3: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  layer3.5.bn1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  layer3.5.bn2: {layout: nchw, precision: bf16, kernel: numba, fuse: true, norm_layout: nhwc}
  layer3.5.bn3: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  layer4.0.bn1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  layer4.0.bn2: {layout: nchw, precision: bf16, kernel: numba, fuse: true, norm_layout: nhwc}
  layer4.0.bn3: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  layer4.0.downsample.1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  layer4.1.bn1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  layer4.1.bn2: {layout: nchw, precision: bf16, kernel: numba, fuse: true, norm_layout: nhwc}
  layer4.1.bn3: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}
  layer4.2.bn1: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul, fuse: true}
  layer4.2.bn2: {layout: nchw, precision: bf16, kernel: numba, fuse: true, norm_layout: nhwc}
  layer4.2.bn3: {layout: nhwc, precision: bf16, kernel: numba, conv_kernel: matmul}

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
  gain_over_stock: {value: 1.207, low: 1.098, high: 1.327}
  gain_over_best_uniform: {value: 1.073, low: 0.7515, high: 1.531}
  best_uniform: uniform nhwc bf16
  timings:
  - {name: stock, ms: {value: 662.4, low: 616.5, high: 711.6}, samples: 8, peak_mb: 347.72}
  - {name: uniform nchw bf16, ms: {value: 662.4, low: 616.5, high: 711.6}, samples: 8, peak_mb: 347.72}
  - {name: uniform nhwc bf16, ms: {value: 589.6, low: 502.8, high: 691.4}, samples: 4, peak_mb: 347.72}
  - {name: uniform nchw fp32, ms: {value: 1098.0, low: 955.5, high: 1261.0}, samples: 2, peak_mb: 488.56}
  - {name: uniform nhwc fp32, ms: {value: 1029.0, low: 896.2, high: 1182.0}, samples: 2, peak_mb: 488.56}
  - {name: recipe, ms: {value: 546.2, low: 499.1, high: 597.8}, samples: 8, peak_mb: 347.06}
  budget_seconds: 60.0
  tuning_seconds: 56.9
  trials: 3
  conversions:
    stock: 0
    recipe: 25
  alternatives:
    conv1: {nchw fp32 stock: 13.3, nhwc fp32 stock: 12.8, nchw bf16 stock: 8.77, nhwc bf16 stock: 8.14}
    bn1: {nchw fp32 stock: 'slow: about 10.9 ms, far behind the best choice', nhwc fp32 stock: 'inaccurate: output is off by 1.3e-04 at a mean of 100 deviations; the bound is 3.0e-05', nhwc fp32 numba: 2.94, nhwc fp32 numba fused: 5.15, nchw bf16 stock: 2.05, nhwc bf16 stock: 3.02, nhwc bf16 numba: 1.51, nhwc bf16 numba fused: 1.63}
    layer1.0.conv1: {nchw fp32 stock: 3.76, nhwc fp32 stock: 2.9, nchw bf16 stock: 2.31, nhwc bf16 stock: 1.44, nhwc fp32 matmul: 3.97, nhwc bf16 matmul: 1.48}
    layer1.0.bn1: {nchw fp32 stock: 1.44, nhwc fp32 stock: 'inaccurate: output is off by 2.3e-04 at a mean of 100 deviations; the bound is 6.4e-05', nhwc fp32 numba: 0.545, nhwc fp32 numba fused: 0.629, nchw bf16 stock: 0.456, nhwc bf16 stock: 0.746, nhwc bf16 numba: 0.416, nhwc bf16 numba fused: 0.526}
    layer1.0.conv2: {nchw fp32 stock: 16.9, nhwc fp32 stock: 16.1, nchw bf16 stock: 9.61, nhwc bf16 stock: 8.82}
    layer1.0.bn2: {nchw fp32 stock: 1.44, nhwc fp32 stock: 'inaccurate: output is off by 2.3e-04 at a mean of 100 deviations; the bound is 6.4e-05', nhwc fp32 numba: 0.545, nhwc fp32 numba fused: 0.629, nchw bf16 stock: 0.456, nhwc bf16 stock: 0.746, nhwc bf16 numba: 0.416, nhwc bf16 numba fused: 0.526}
    layer1.0.conv3: {nchw fp32 stock: 16.5, nhwc fp32 stock: 11.0, nchw bf16 stock: 6.78, nhwc bf16 stock: 4.98, nhwc fp32 matmul: 13.7, nhwc bf16 matmul: 5.28}
    layer1.0.bn3: {nchw fp32 stock: 6.78, nhwc fp32 stock: 'inaccurate: output is off by 7.8e-05 at a mean of 100 deviations; the bound is 2.7e-05', nhwc fp32 numba: 2.87, nchw bf16 stock: 2.2, nhwc bf16 stock: 2.88, nhwc bf16 numba: 1.56}
    layer1.0.downsample.0: {nchw fp32 stock: 16.5, nhwc fp32 stock: 11.0, nchw bf16 stock: 6.78, nhwc bf16 stock: 4.98, nhwc fp32 matmul: 13.7, nhwc bf16 matmul: 5.28}
    layer1.0.downsample.1: {nchw fp32 stock: 6.78, nhwc fp32 stock: 'inaccurate: output is off by 7.8e-05 at a mean of 100 deviations; the bound is 2.7e-05', nhwc fp32 numba: 2.87, nchw bf16 stock: 2.2, nhwc bf16 stock: 2.88, nhwc bf16 numba: 1.56}
    layer1.1.conv1: {nchw fp32 stock: 15.7, nhwc fp32 stock: 10.6, nchw bf16 stock: 7.5, nhwc bf16 stock: 4.95, nhwc fp32 matmul: 17.0, nhwc bf16 matmul: 5.88}
    layer1.1.bn1: {nchw fp32 stock: 1.44, nhwc fp32 stock: 'inaccurate: output is off by 2.3e-04 at a mean of 100 deviations; the bound is 6.4e-05', nhwc fp32 numba: 0.545, nhwc fp32 numba fused: 0.629, nchw bf16 stock: 0.456, nhwc bf16 stock: 0.746, nhwc bf16 numba: 0.416, nhwc bf16 numba fused: 0.526}
    layer1.1.conv2: {nchw fp32 stock: 16.9, nhwc fp32 stock: 16.1, nchw bf16 stock: 9.61, nhwc bf16 stock: 8.82}
    layer1.1.bn2: {nchw fp32 stock: 1.44, nhwc fp32 stock: 'inaccurate: output is off by 2.3e-04 at a mean of 100 deviations; the bound is 6.4e-05', nhwc fp32 numba: 0.545, nhwc fp32 numba fused: 0.629, nchw bf16 stock: 0.456, nhwc bf16 stock: 0.746, nhwc bf16 numba: 0.416, nhwc bf16 numba fused: 0.526}
    layer1.1.conv3: {nchw fp32 stock: 16.5, nhwc fp32 stock: 11.0, nchw bf16 stock: 6.78, nhwc bf16 stock: 4.98, nhwc fp32 matmul: 13.7, nhwc bf16 matmul: 5.28}
    layer1.1.bn3: {nchw fp32 stock: 6.78, nhwc fp32 stock: 'inaccurate: output is off by 7.8e-05 at a mean of 100 deviations; the bound is 2.7e-05', nhwc fp32 numba: 2.87, nchw bf16 stock: 2.2, nhwc bf16 stock: 2.88, nhwc bf16 numba: 1.56}
    layer1.2.conv1: {nchw fp32 stock: 15.7, nhwc fp32 stock: 10.6, nchw bf16 stock: 7.5, nhwc bf16 stock: 4.95, nhwc fp32 matmul: 17.0, nhwc bf16 matmul: 5.88}
    layer1.2.bn1: {nchw fp32 stock: 1.44, nhwc fp32 stock: 'inaccurate: output is off by 2.3e-04 at a mean of 100 deviations; the bound is 6.4e-05', nhwc fp32 numba: 0.545, nhwc fp32 numba fused: 0.629, nchw bf16 stock: 0.456, nhwc bf16 stock: 0.746, nhwc bf16 numba: 0.416, nhwc bf16 numba fused: 0.526}
    layer1.2.conv2: {nchw fp32 stock: 16.9, nhwc fp32 stock: 16.1, nchw bf16 stock: 9.61, nhwc bf16 stock: 8.82}
    layer1.2.bn2: {nchw fp32 stock: 1.44, nhwc fp32 stock: 'inaccurate: output is off by 2.3e-04 at a mean of 100 deviations; the bound is 6.4e-05', nhwc fp32 numba: 0.545, nhwc fp32 numba fused: 0.629, nchw bf16 stock: 0.456, nhwc bf16 stock: 0.746, nhwc bf16 numba: 0.416, nhwc bf16 numba fused: 0.526}
    layer1.2.conv3: {nchw fp32 stock: 16.5, nhwc fp32 stock: 11.0, nchw bf16 stock: 6.78, nhwc bf16 stock: 4.98, nhwc fp32 matmul: 13.7, nhwc bf16 matmul: 5.28}
    layer1.2.bn3: {nchw fp32 stock: 6.78, nhwc fp32 stock: 'inaccurate: output is off by 7.8e-05 at a mean of 100 deviations; the bound is 2.7e-05', nhwc fp32 numba: 2.87, nchw bf16 stock: 2.2, nhwc bf16 stock: 2.88, nhwc bf16 numba: 1.56}
    layer2.0.conv1: {nchw fp32 stock: 23.1, nhwc fp32 stock: 18.3, nchw bf16 stock: 11.2, nhwc bf16 stock: 8.55, nhwc fp32 matmul: 29.6, nhwc bf16 matmul: 10.1}
    layer2.0.bn1: {nchw fp32 stock: 3.09, nhwc fp32 stock: 'inaccurate: output is off by 7.2e-05 at a mean of 100 deviations; the bound is 5.2e-05', nhwc fp32 numba: 1.67, nhwc fp32 numba fused: 1.47, nchw bf16 stock: 0.886, nhwc bf16 stock: 1.71, nhwc bf16 numba: 0.8, nhwc bf16 numba fused: 0.887}
    layer2.0.conv2: {nchw fp32 stock: 21.4, nhwc fp32 stock: 19.6, nchw bf16 stock: 11.8, nhwc bf16 stock: 10.3}
    layer2.0.bn2: {nchw fp32 stock: 0.845, nhwc fp32 stock: 'inaccurate: output is off by 5.9e-05 at a mean of 100 deviations; the bound is 5.5e-05', nhwc fp32 numba: 0.317, nhwc fp32 numba fused: 0.362, nchw bf16 stock: 0.285, nhwc bf16 stock: 0.403, nhwc bf16 numba: 0.275, nhwc bf16 numba fused: 0.332}
    layer2.0.conv3: {nchw fp32 stock: 9.93, nhwc fp32 stock: 8.48, nchw bf16 stock: 6.34, nhwc bf16 stock: 4.6, nhwc fp32 matmul: 10.8, nhwc bf16 matmul: 4.91}
    layer2.0.bn3: {nchw fp32 stock: 3.09, nhwc fp32 stock: 'inaccurate: output is off by 1.6e-04 at a mean of 100 deviations; the bound is 5.0e-05', nhwc fp32 numba: 0.974, nchw bf16 stock: 0.937, nhwc bf16 stock: 1.41, nhwc bf16 numba: 0.707}
    layer2.0.downsample.0: {nchw fp32 stock: 27.4, nhwc fp32 stock: 17.2, nchw bf16 stock: 13.4, nhwc bf16 stock: 9.31, nhwc fp32 matmul: 22.2, nhwc bf16 matmul: 8.99}
    layer2.0.downsample.1: {nchw fp32 stock: 3.09, nhwc fp32 stock: 'inaccurate: output is off by 1.6e-04 at a mean of 100 deviations; the bound is 5.0e-05', nhwc fp32 numba: 0.974, nchw bf16 stock: 0.937, nhwc bf16 stock: 1.41, nhwc bf16 numba: 0.707}
    layer2.1.conv1: {nchw fp32 stock: 10.3, nhwc fp32 stock: 8.74, nchw bf16 stock: 6.12, nhwc bf16 stock: 4.6, nhwc fp32 matmul: 12.2, nhwc bf16 matmul: 4.53}
    layer2.1.bn1: {nchw fp32 stock: 0.845, nhwc fp32 stock: 'inaccurate: output is off by 5.9e-05 at a mean of 100 deviations; the bound is 5.5e-05', nhwc fp32 numba: 0.317, nhwc fp32 numba fused: 0.362, nchw bf16 stock: 0.285, nhwc bf16 stock: 0.403, nhwc bf16 numba: 0.275, nhwc bf16 numba fused: 0.332}
    layer2.1.conv2: {nchw fp32 stock: 16.5, nhwc fp32 stock: 15.8, nchw bf16 stock: 8.58, nhwc bf16 stock: 8.41}
    layer2.1.bn2: {nchw fp32 stock: 0.845, nhwc fp32 stock: 'inaccurate: output is off by 5.9e-05 at a mean of 100 deviations; the bound is 5.5e-05', nhwc fp32 numba: 0.317, nhwc fp32 numba fused: 0.362, nchw bf16 stock: 0.285, nhwc bf16 stock: 0.403, nhwc bf16 numba: 0.275, nhwc bf16 numba fused: 0.332}
    layer2.1.conv3: {nchw fp32 stock: 9.93, nhwc fp32 stock: 8.48, nchw bf16 stock: 6.34, nhwc bf16 stock: 4.6, nhwc fp32 matmul: 10.8, nhwc bf16 matmul: 4.91}
    layer2.1.bn3: {nchw fp32 stock: 3.09, nhwc fp32 stock: 'inaccurate: output is off by 1.6e-04 at a mean of 100 deviations; the bound is 5.0e-05', nhwc fp32 numba: 0.974, nchw bf16 stock: 0.937, nhwc bf16 stock: 1.41, nhwc bf16 numba: 0.707}
    layer2.2.conv1: {nchw fp32 stock: 10.3, nhwc fp32 stock: 8.74, nchw bf16 stock: 6.12, nhwc bf16 stock: 4.6, nhwc fp32 matmul: 12.2, nhwc bf16 matmul: 4.53}
    layer2.2.bn1: {nchw fp32 stock: 0.845, nhwc fp32 stock: 'inaccurate: output is off by 5.9e-05 at a mean of 100 deviations; the bound is 5.5e-05', nhwc fp32 numba: 0.317, nhwc fp32 numba fused: 0.362, nchw bf16 stock: 0.285, nhwc bf16 stock: 0.403, nhwc bf16 numba: 0.275, nhwc bf16 numba fused: 0.332}
    layer2.2.conv2: {nchw fp32 stock: 16.5, nhwc fp32 stock: 15.8, nchw bf16 stock: 8.58, nhwc bf16 stock: 8.41}
    layer2.2.bn2: {nchw fp32 stock: 0.845, nhwc fp32 stock: 'inaccurate: output is off by 5.9e-05 at a mean of 100 deviations; the bound is 5.5e-05', nhwc fp32 numba: 0.317, nhwc fp32 numba fused: 0.362, nchw bf16 stock: 0.285, nhwc bf16 stock: 0.403, nhwc bf16 numba: 0.275, nhwc bf16 numba fused: 0.332}
    layer2.2.conv3: {nchw fp32 stock: 9.93, nhwc fp32 stock: 8.48, nchw bf16 stock: 6.34, nhwc bf16 stock: 4.6, nhwc fp32 matmul: 10.8, nhwc bf16 matmul: 4.91}
    layer2.2.bn3: {nchw fp32 stock: 3.09, nhwc fp32 stock: 'inaccurate: output is off by 1.6e-04 at a mean of 100 deviations; the bound is 5.0e-05', nhwc fp32 numba: 0.974, nchw bf16 stock: 0.937, nhwc bf16 stock: 1.41, nhwc bf16 numba: 0.707}
    layer2.3.conv1: {nchw fp32 stock: 10.3, nhwc fp32 stock: 8.74, nchw bf16 stock: 6.12, nhwc bf16 stock: 4.6, nhwc fp32 matmul: 12.2, nhwc bf16 matmul: 4.53}
    layer2.3.bn1: {nchw fp32 stock: 0.845, nhwc fp32 stock: 'inaccurate: output is off by 5.9e-05 at a mean of 100 deviations; the bound is 5.5e-05', nhwc fp32 numba: 0.317, nhwc fp32 numba fused: 0.362, nchw bf16 stock: 0.285, nhwc bf16 stock: 0.403, nhwc bf16 numba: 0.275, nhwc bf16 numba fused: 0.332}
    layer2.3.conv2: {nchw fp32 stock: 16.5, nhwc fp32 stock: 15.8, nchw bf16 stock: 8.58, nhwc bf16 stock: 8.41}
    layer2.3.bn2: {nchw fp32 stock: 0.845, nhwc fp32 stock: 'inaccurate: output is off by 5.9e-05 at a mean of 100 deviations; the bound is 5.5e-05', nhwc fp32 numba: 0.317, nhwc fp32 numba fused: 0.362, nchw bf16 stock: 0.285, nhwc bf16 stock: 0.403, nhwc bf16 numba: 0.275, nhwc bf16 numba fused: 0.332}
    layer2.3.conv3: {nchw fp32 stock: 9.93, nhwc fp32 stock: 8.48, nchw bf16 stock: 6.34, nhwc bf16 stock: 4.6, nhwc fp32 matmul: 10.8, nhwc bf16 matmul: 4.91}
    layer2.3.bn3: {nchw fp32 stock: 3.09, nhwc fp32 stock: 'inaccurate: output is off by 1.6e-04 at a mean of 100 deviations; the bound is 5.0e-05', nhwc fp32 numba: 0.974, nchw bf16 stock: 0.937, nhwc bf16 stock: 1.41, nhwc bf16 numba: 0.707}
    layer3.0.conv1: {nchw fp32 stock: 19.3, nhwc fp32 stock: 16.2, nchw bf16 stock: 9.74, nhwc bf16 stock: 8.12, nhwc fp32 matmul: 21.9, nhwc bf16 matmul: 7.93}
    layer3.0.bn1: {nchw fp32 stock: 1.43, nhwc fp32 stock: 'inaccurate: output is off by 6.2e-05 at a mean of 100 deviations; the bound is 4.3e-05', nhwc fp32 numba: 0.528, nhwc fp32 numba fused: 0.886, nchw bf16 stock: 0.484, nhwc bf16 stock: 0.755, nhwc bf16 numba: 0.412, nhwc bf16 numba fused: 0.554}
    layer3.0.conv2: {nchw fp32 stock: 21.7, nhwc fp32 stock: 20.3, nchw bf16 stock: 10.8, nhwc bf16 stock: 12.0}
    layer3.0.bn2: {nchw fp32 stock: 0.425, nhwc fp32 stock: 'inaccurate: input gradient is off by 1.3e-05 at a mean of 1000 deviations; the bound is 1.1e-05', nhwc fp32 numba: 0.246, nhwc fp32 numba fused: 0.269, nchw bf16 stock: 0.269, nhwc bf16 stock: 0.269, nhwc bf16 numba: 0.211, nhwc bf16 numba fused: 0.254}
    layer3.0.conv3: {nchw fp32 stock: 9.6, nhwc fp32 stock: 8.24, nchw bf16 stock: 4.83, nhwc bf16 stock: 4.37, nhwc fp32 matmul: 10.2, nhwc bf16 matmul: 4.08}
    layer3.0.bn3: {nchw fp32 stock: 1.81, nhwc fp32 stock: 'inaccurate: input gradient is off by 2.0e-05 at a mean of 1000 deviations; the bound is 1.2e-05', nhwc fp32 numba: 0.76, nchw bf16 stock: 0.891, nhwc bf16 stock: 0.989, nhwc bf16 numba: 0.476}
    layer3.0.downsample.0: {nchw fp32 stock: 21.4, nhwc fp32 stock: 17.1, nchw bf16 stock: 12.6, nhwc bf16 stock: 10.1, nhwc fp32 matmul: 20.0, nhwc bf16 matmul: 8.9}
    layer3.0.downsample.1: {nchw fp32 stock: 1.81, nhwc fp32 stock: 'inaccurate: input gradient is off by 2.0e-05 at a mean of 1000 deviations; the bound is 1.2e-05', nhwc fp32 numba: 0.76, nchw bf16 stock: 0.891, nhwc bf16 stock: 0.989, nhwc bf16 numba: 0.476}
    layer3.1.conv1: {nchw fp32 stock: 9.94, nhwc fp32 stock: 8.78, nchw bf16 stock: 5.11, nhwc bf16 stock: 4.73, nhwc fp32 matmul: 10.8, nhwc bf16 matmul: 4.6}
    layer3.1.bn1: {nchw fp32 stock: 0.425, nhwc fp32 stock: 'inaccurate: input gradient is off by 1.3e-05 at a mean of 1000 deviations; the bound is 1.1e-05', nhwc fp32 numba: 0.246, nhwc fp32 numba fused: 0.269, nchw bf16 stock: 0.269, nhwc bf16 stock: 0.269, nhwc bf16 numba: 0.211, nhwc bf16 numba fused: 0.254}
    layer3.1.conv2: {nchw fp32 stock: 18.4, nhwc fp32 stock: 18.9, nchw bf16 stock: 9.28, nhwc bf16 stock: 10.3}
    layer3.1.bn2: {nchw fp32 stock: 0.425, nhwc fp32 stock: 'inaccurate: input gradient is off by 1.3e-05 at a mean of 1000 deviations; the bound is 1.1e-05', nhwc fp32 numba: 0.246, nhwc fp32 numba fused: 0.269, nchw bf16 stock: 0.269, nhwc bf16 stock: 0.269, nhwc bf16 numba: 0.211, nhwc bf16 numba fused: 0.254}
    layer3.1.conv3: {nchw fp32 stock: 9.6, nhwc fp32 stock: 8.24, nchw bf16 stock: 4.83, nhwc bf16 stock: 4.37, nhwc fp32 matmul: 10.2, nhwc bf16 matmul: 4.08}
    layer3.1.bn3: {nchw fp32 stock: 1.81, nhwc fp32 stock: 'inaccurate: input gradient is off by 2.0e-05 at a mean of 1000 deviations; the bound is 1.2e-05', nhwc fp32 numba: 0.76, nchw bf16 stock: 0.891, nhwc bf16 stock: 0.989, nhwc bf16 numba: 0.476}
    layer3.2.conv1: {nchw fp32 stock: 9.94, nhwc fp32 stock: 8.78, nchw bf16 stock: 5.11, nhwc bf16 stock: 4.73, nhwc fp32 matmul: 10.8, nhwc bf16 matmul: 4.6}
    layer3.2.bn1: {nchw fp32 stock: 0.425, nhwc fp32 stock: 'inaccurate: input gradient is off by 1.3e-05 at a mean of 1000 deviations; the bound is 1.1e-05', nhwc fp32 numba: 0.246, nhwc fp32 numba fused: 0.269, nchw bf16 stock: 0.269, nhwc bf16 stock: 0.269, nhwc bf16 numba: 0.211, nhwc bf16 numba fused: 0.254}
    layer3.2.conv2: {nchw fp32 stock: 18.4, nhwc fp32 stock: 18.9, nchw bf16 stock: 9.28, nhwc bf16 stock: 10.3}
    layer3.2.bn2: {nchw fp32 stock: 0.425, nhwc fp32 stock: 'inaccurate: input gradient is off by 1.3e-05 at a mean of 1000 deviations; the bound is 1.1e-05', nhwc fp32 numba: 0.246, nhwc fp32 numba fused: 0.269, nchw bf16 stock: 0.269, nhwc bf16 stock: 0.269, nhwc bf16 numba: 0.211, nhwc bf16 numba fused: 0.254}
    layer3.2.conv3: {nchw fp32 stock: 9.6, nhwc fp32 stock: 8.24, nchw bf16 stock: 4.83, nhwc bf16 stock: 4.37, nhwc fp32 matmul: 10.2, nhwc bf16 matmul: 4.08}
    layer3.2.bn3: {nchw fp32 stock: 1.81, nhwc fp32 stock: 'inaccurate: input gradient is off by 2.0e-05 at a mean of 1000 deviations; the bound is 1.2e-05', nhwc fp32 numba: 0.76, nchw bf16 stock: 0.891, nhwc bf16 stock: 0.989, nhwc bf16 numba: 0.476}
    layer3.3.conv1: {nchw fp32 stock: 9.94, nhwc fp32 stock: 8.78, nchw bf16 stock: 5.11, nhwc bf16 stock: 4.73, nhwc fp32 matmul: 10.8, nhwc bf16 matmul: 4.6}
    layer3.3.bn1: {nchw fp32 stock: 0.425, nhwc fp32 stock: 'inaccurate: input gradient is off by 1.3e-05 at a mean of 1000 deviations; the bound is 1.1e-05', nhwc fp32 numba: 0.246, nhwc fp32 numba fused: 0.269, nchw bf16 stock: 0.269, nhwc bf16 stock: 0.269, nhwc bf16 numba: 0.211, nhwc bf16 numba fused: 0.254}
    layer3.3.conv2: {nchw fp32 stock: 18.4, nhwc fp32 stock: 18.9, nchw bf16 stock: 9.28, nhwc bf16 stock: 10.3}
    layer3.3.bn2: {nchw fp32 stock: 0.425, nhwc fp32 stock: 'inaccurate: input gradient is off by 1.3e-05 at a mean of 1000 deviations; the bound is 1.1e-05', nhwc fp32 numba: 0.246, nhwc fp32 numba fused: 0.269, nchw bf16 stock: 0.269, nhwc bf16 stock: 0.269, nhwc bf16 numba: 0.211, nhwc bf16 numba fused: 0.254}
    layer3.3.conv3: {nchw fp32 stock: 9.6, nhwc fp32 stock: 8.24, nchw bf16 stock: 4.83, nhwc bf16 stock: 4.37, nhwc fp32 matmul: 10.2, nhwc bf16 matmul: 4.08}
    layer3.3.bn3: {nchw fp32 stock: 1.81, nhwc fp32 stock: 'inaccurate: input gradient is off by 2.0e-05 at a mean of 1000 deviations; the bound is 1.2e-05', nhwc fp32 numba: 0.76, nchw bf16 stock: 0.891, nhwc bf16 stock: 0.989, nhwc bf16 numba: 0.476}
    layer3.4.conv1: {nchw fp32 stock: 9.94, nhwc fp32 stock: 8.78, nchw bf16 stock: 5.11, nhwc bf16 stock: 4.73, nhwc fp32 matmul: 10.8, nhwc bf16 matmul: 4.6}
    layer3.4.bn1: {nchw fp32 stock: 0.425, nhwc fp32 stock: 'inaccurate: input gradient is off by 1.3e-05 at a mean of 1000 deviations; the bound is 1.1e-05', nhwc fp32 numba: 0.246, nhwc fp32 numba fused: 0.269, nchw bf16 stock: 0.269, nhwc bf16 stock: 0.269, nhwc bf16 numba: 0.211, nhwc bf16 numba fused: 0.254}
    layer3.4.conv2: {nchw fp32 stock: 18.4, nhwc fp32 stock: 18.9, nchw bf16 stock: 9.28, nhwc bf16 stock: 10.3}
    layer3.4.bn2: {nchw fp32 stock: 0.425, nhwc fp32 stock: 'inaccurate: input gradient is off by 1.3e-05 at a mean of 1000 deviations; the bound is 1.1e-05', nhwc fp32 numba: 0.246, nhwc fp32 numba fused: 0.269, nchw bf16 stock: 0.269, nhwc bf16 stock: 0.269, nhwc bf16 numba: 0.211, nhwc bf16 numba fused: 0.254}
    layer3.4.conv3: {nchw fp32 stock: 9.6, nhwc fp32 stock: 8.24, nchw bf16 stock: 4.83, nhwc bf16 stock: 4.37, nhwc fp32 matmul: 10.2, nhwc bf16 matmul: 4.08}
    layer3.4.bn3: {nchw fp32 stock: 1.81, nhwc fp32 stock: 'inaccurate: input gradient is off by 2.0e-05 at a mean of 1000 deviations; the bound is 1.2e-05', nhwc fp32 numba: 0.76, nchw bf16 stock: 0.891, nhwc bf16 stock: 0.989, nhwc bf16 numba: 0.476}
    layer3.5.conv1: {nchw fp32 stock: 9.94, nhwc fp32 stock: 8.78, nchw bf16 stock: 5.11, nhwc bf16 stock: 4.73, nhwc fp32 matmul: 10.8, nhwc bf16 matmul: 4.6}
    layer3.5.bn1: {nchw fp32 stock: 0.425, nhwc fp32 stock: 'inaccurate: input gradient is off by 1.3e-05 at a mean of 1000 deviations; the bound is 1.1e-05', nhwc fp32 numba: 0.246, nhwc fp32 numba fused: 0.269, nchw bf16 stock: 0.269, nhwc bf16 stock: 0.269, nhwc bf16 numba: 0.211, nhwc bf16 numba fused: 0.254}
    layer3.5.conv2: {nchw fp32 stock: 18.4, nhwc fp32 stock: 18.9, nchw bf16 stock: 9.28, nhwc bf16 stock: 10.3}
    layer3.5.bn2: {nchw fp32 stock: 0.425, nhwc fp32 stock: 'inaccurate: input gradient is off by 1.3e-05 at a mean of 1000 deviations; the bound is 1.1e-05', nhwc fp32 numba: 0.246, nhwc fp32 numba fused: 0.269, nchw bf16 stock: 0.269, nhwc bf16 stock: 0.269, nhwc bf16 numba: 0.211, nhwc bf16 numba fused: 0.254}
    layer3.5.conv3: {nchw fp32 stock: 9.6, nhwc fp32 stock: 8.24, nchw bf16 stock: 4.83, nhwc bf16 stock: 4.37, nhwc fp32 matmul: 10.2, nhwc bf16 matmul: 4.08}
    layer3.5.bn3: {nchw fp32 stock: 1.81, nhwc fp32 stock: 'inaccurate: input gradient is off by 2.0e-05 at a mean of 1000 deviations; the bound is 1.2e-05', nhwc fp32 numba: 0.76, nchw bf16 stock: 0.891, nhwc bf16 stock: 0.989, nhwc bf16 numba: 0.476}
    layer4.0.conv1: {nchw fp32 stock: 17.6, nhwc fp32 stock: 16.3, nchw bf16 stock: 9.22, nhwc bf16 stock: 8.64, nhwc fp32 matmul: 18.3, nhwc bf16 matmul: 8.52}
    layer4.0.bn1: {nchw fp32 stock: 0.767, nhwc fp32 stock: 'inaccurate: input gradient is off by 1.5e-05 at a mean of 1000 deviations; the bound is 1.0e-05', nhwc fp32 numba: 0.381, nhwc fp32 numba fused: 0.396, nchw bf16 stock: 0.45, nhwc bf16 stock: 0.434, nhwc bf16 numba: 0.31, nhwc bf16 numba fused: 0.368}
    layer4.0.conv2: {nchw fp32 stock: 28.4, nhwc fp32 stock: 34.9, nchw bf16 stock: 18.3, nhwc bf16 stock: 22.4}
    layer4.0.bn2: {nchw fp32 stock: 0.309, nhwc fp32 stock: 0.2, nhwc fp32 numba: 0.229, nhwc fp32 numba fused: 0.254, nchw bf16 stock: 0.364, nhwc bf16 stock: 0.186, nhwc bf16 numba: 0.163, nhwc bf16 numba fused: 0.204}
    layer4.0.conv3: {nchw fp32 stock: 11.1, nhwc fp32 stock: 11.3, nchw bf16 stock: 8.11, nhwc bf16 stock: 9.29, nhwc fp32 matmul: 12.1, nhwc bf16 matmul: 4.88}
    layer4.0.bn3: {nchw fp32 stock: 0.967, nhwc fp32 stock: 0.564, nhwc fp32 numba: 0.488, nchw bf16 stock: 1.28, nhwc bf16 stock: 0.525, nhwc bf16 numba: 0.372}
    layer4.0.downsample.0: {nchw fp32 stock: 24.6, nhwc fp32 stock: 24.6, nchw bf16 stock: 17.4, nhwc bf16 stock: 15.5, nhwc fp32 matmul: 21.1, nhwc bf16 matmul: 9.84}
    layer4.0.downsample.1: {nchw fp32 stock: 0.967, nhwc fp32 stock: 0.564, nhwc fp32 numba: 0.488, nchw bf16 stock: 1.28, nhwc bf16 stock: 0.525, nhwc bf16 numba: 0.372}
    layer4.1.conv1: {nchw fp32 stock: 11.0, nhwc fp32 stock: 11.9, nchw bf16 stock: 8.21, nhwc bf16 stock: 9.1, nhwc fp32 matmul: 11.1, nhwc bf16 matmul: 4.98}
    layer4.1.bn1: {nchw fp32 stock: 0.309, nhwc fp32 stock: 0.2, nhwc fp32 numba: 0.229, nhwc fp32 numba fused: 0.254, nchw bf16 stock: 0.364, nhwc bf16 stock: 0.186, nhwc bf16 numba: 0.163, nhwc bf16 numba fused: 0.204}
    layer4.1.conv2: {nchw fp32 stock: 24.4, nhwc fp32 stock: 25.8, nchw bf16 stock: 10.6, nhwc bf16 stock: 15.9}
    layer4.1.bn2: {nchw fp32 stock: 0.309, nhwc fp32 stock: 0.2, nhwc fp32 numba: 0.229, nhwc fp32 numba fused: 0.254, nchw bf16 stock: 0.364, nhwc bf16 stock: 0.186, nhwc bf16 numba: 0.163, nhwc bf16 numba fused: 0.204}
    layer4.1.conv3: {nchw fp32 stock: 11.1, nhwc fp32 stock: 11.3, nchw bf16 stock: 8.11, nhwc bf16 stock: 9.29, nhwc fp32 matmul: 12.1, nhwc bf16 matmul: 4.88}
    layer4.1.bn3: {nchw fp32 stock: 0.967, nhwc fp32 stock: 0.564, nhwc fp32 numba: 0.488, nchw bf16 stock: 1.28, nhwc bf16 stock: 0.525, nhwc bf16 numba: 0.372}
    layer4.2.conv1: {nchw fp32 stock: 11.0, nhwc fp32 stock: 11.9, nchw bf16 stock: 8.21, nhwc bf16 stock: 9.1, nhwc fp32 matmul: 11.1, nhwc bf16 matmul: 4.98}
    layer4.2.bn1: {nchw fp32 stock: 0.309, nhwc fp32 stock: 0.2, nhwc fp32 numba: 0.229, nhwc fp32 numba fused: 0.254, nchw bf16 stock: 0.364, nhwc bf16 stock: 0.186, nhwc bf16 numba: 0.163, nhwc bf16 numba fused: 0.204}
    layer4.2.conv2: {nchw fp32 stock: 24.4, nhwc fp32 stock: 25.8, nchw bf16 stock: 10.6, nhwc bf16 stock: 15.9}
    layer4.2.bn2: {nchw fp32 stock: 0.309, nhwc fp32 stock: 0.2, nhwc fp32 numba: 0.229, nhwc fp32 numba fused: 0.254, nchw bf16 stock: 0.364, nhwc bf16 stock: 0.186, nhwc bf16 numba: 0.163, nhwc bf16 numba fused: 0.204}
    layer4.2.conv3: {nchw fp32 stock: 11.1, nhwc fp32 stock: 11.3, nchw bf16 stock: 8.11, nhwc bf16 stock: 9.29, nhwc fp32 matmul: 12.1, nhwc bf16 matmul: 4.88}
    layer4.2.bn3: {nchw fp32 stock: 0.967, nhwc fp32 stock: 0.564, nhwc fp32 numba: 0.488, nchw bf16 stock: 1.28, nhwc bf16 stock: 0.525, nhwc bf16 numba: 0.372}

# What was seen of the model. Not for editing.
trace:
  layers:
    conv1: {site: bn1, kind: conv, signature: '3 to 64, 7x7', shapes: [8x3x160x160], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 0, writes: 1}
    bn1: {site: bn1, kind: batch, signature: 64 channels, shapes: [8x64x80x80], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 1, writes: 2, conv: conv1, activation: relu}
    layer1.0.conv1: {site: layer1.0.bn1, kind: conv, signature: '64 to 64, 1x1', shapes: [8x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 2, writes: 3}
    layer1.0.bn1: {site: layer1.0.bn1, kind: batch, signature: 64 channels, shapes: [8x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 3, writes: 4, conv: layer1.0.conv1, activation: relu}
    layer1.0.conv2: {site: layer1.0.bn2, kind: conv, signature: '64 to 64, 3x3', shapes: [8x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 4, writes: 5}
    layer1.0.bn2: {site: layer1.0.bn2, kind: batch, signature: 64 channels, shapes: [8x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 5, writes: 6, conv: layer1.0.conv2, activation: relu}
    layer1.0.conv3: {site: layer1.0.bn3, kind: conv, signature: '64 to 256, 1x1', shapes: [8x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 6, writes: 7}
    layer1.0.bn3: {site: layer1.0.bn3, kind: batch, signature: 256 channels, shapes: [8x256x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 7, writes: 8, conv: layer1.0.conv3}
    layer1.0.downsample.0: {site: layer1.0.downsample.1, kind: conv, signature: '64 to 256, 1x1', shapes: [8x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 2, writes: 9}
    layer1.0.downsample.1: {site: layer1.0.downsample.1, kind: batch, signature: 256 channels, shapes: [8x256x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 9, writes: 8, conv: layer1.0.downsample.0}
    layer1.1.conv1: {site: layer1.1.bn1, kind: conv, signature: '256 to 64, 1x1', shapes: [8x256x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 8, writes: 10}
    layer1.1.bn1: {site: layer1.1.bn1, kind: batch, signature: 64 channels, shapes: [8x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 10, writes: 11, conv: layer1.1.conv1, activation: relu}
    layer1.1.conv2: {site: layer1.1.bn2, kind: conv, signature: '64 to 64, 3x3', shapes: [8x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 11, writes: 12}
    layer1.1.bn2: {site: layer1.1.bn2, kind: batch, signature: 64 channels, shapes: [8x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 12, writes: 13, conv: layer1.1.conv2, activation: relu}
    layer1.1.conv3: {site: layer1.1.bn3, kind: conv, signature: '64 to 256, 1x1', shapes: [8x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 13, writes: 14}
    layer1.1.bn3: {site: layer1.1.bn3, kind: batch, signature: 256 channels, shapes: [8x256x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 14, writes: 8, conv: layer1.1.conv3}
    layer1.2.conv1: {site: layer1.2.bn1, kind: conv, signature: '256 to 64, 1x1', shapes: [8x256x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 8, writes: 15}
    layer1.2.bn1: {site: layer1.2.bn1, kind: batch, signature: 64 channels, shapes: [8x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 15, writes: 16, conv: layer1.2.conv1, activation: relu}
    layer1.2.conv2: {site: layer1.2.bn2, kind: conv, signature: '64 to 64, 3x3', shapes: [8x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 16, writes: 17}
    layer1.2.bn2: {site: layer1.2.bn2, kind: batch, signature: 64 channels, shapes: [8x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 17, writes: 18, conv: layer1.2.conv2, activation: relu}
    layer1.2.conv3: {site: layer1.2.bn3, kind: conv, signature: '64 to 256, 1x1', shapes: [8x64x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 18, writes: 19}
    layer1.2.bn3: {site: layer1.2.bn3, kind: batch, signature: 256 channels, shapes: [8x256x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 19, writes: 8, conv: layer1.2.conv3}
    layer2.0.conv1: {site: layer2.0.bn1, kind: conv, signature: '256 to 128, 1x1', shapes: [8x256x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 8, writes: 20}
    layer2.0.bn1: {site: layer2.0.bn1, kind: batch, signature: 128 channels, shapes: [8x128x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 20, writes: 21, conv: layer2.0.conv1, activation: relu}
    layer2.0.conv2: {site: layer2.0.bn2, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 21, writes: 22}
    layer2.0.bn2: {site: layer2.0.bn2, kind: batch, signature: 128 channels, shapes: [8x128x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 22, writes: 23, conv: layer2.0.conv2, activation: relu}
    layer2.0.conv3: {site: layer2.0.bn3, kind: conv, signature: '128 to 512, 1x1', shapes: [8x128x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 23, writes: 24}
    layer2.0.bn3: {site: layer2.0.bn3, kind: batch, signature: 512 channels, shapes: [8x512x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 24, writes: 25, conv: layer2.0.conv3}
    layer2.0.downsample.0: {site: layer2.0.downsample.1, kind: conv, signature: '256 to 512, 1x1', shapes: [8x256x40x40], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 8, writes: 26}
    layer2.0.downsample.1: {site: layer2.0.downsample.1, kind: batch, signature: 512 channels, shapes: [8x512x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 26, writes: 25, conv: layer2.0.downsample.0}
    layer2.1.conv1: {site: layer2.1.bn1, kind: conv, signature: '512 to 128, 1x1', shapes: [8x512x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 25, writes: 27}
    layer2.1.bn1: {site: layer2.1.bn1, kind: batch, signature: 128 channels, shapes: [8x128x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 27, writes: 28, conv: layer2.1.conv1, activation: relu}
    layer2.1.conv2: {site: layer2.1.bn2, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 28, writes: 29}
    layer2.1.bn2: {site: layer2.1.bn2, kind: batch, signature: 128 channels, shapes: [8x128x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 29, writes: 30, conv: layer2.1.conv2, activation: relu}
    layer2.1.conv3: {site: layer2.1.bn3, kind: conv, signature: '128 to 512, 1x1', shapes: [8x128x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 30, writes: 31}
    layer2.1.bn3: {site: layer2.1.bn3, kind: batch, signature: 512 channels, shapes: [8x512x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 31, writes: 25, conv: layer2.1.conv3}
    layer2.2.conv1: {site: layer2.2.bn1, kind: conv, signature: '512 to 128, 1x1', shapes: [8x512x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 25, writes: 32}
    layer2.2.bn1: {site: layer2.2.bn1, kind: batch, signature: 128 channels, shapes: [8x128x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 32, writes: 33, conv: layer2.2.conv1, activation: relu}
    layer2.2.conv2: {site: layer2.2.bn2, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 33, writes: 34}
    layer2.2.bn2: {site: layer2.2.bn2, kind: batch, signature: 128 channels, shapes: [8x128x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 34, writes: 35, conv: layer2.2.conv2, activation: relu}
    layer2.2.conv3: {site: layer2.2.bn3, kind: conv, signature: '128 to 512, 1x1', shapes: [8x128x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 35, writes: 36}
    layer2.2.bn3: {site: layer2.2.bn3, kind: batch, signature: 512 channels, shapes: [8x512x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 36, writes: 25, conv: layer2.2.conv3}
    layer2.3.conv1: {site: layer2.3.bn1, kind: conv, signature: '512 to 128, 1x1', shapes: [8x512x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 25, writes: 37}
    layer2.3.bn1: {site: layer2.3.bn1, kind: batch, signature: 128 channels, shapes: [8x128x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 37, writes: 38, conv: layer2.3.conv1, activation: relu}
    layer2.3.conv2: {site: layer2.3.bn2, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 38, writes: 39}
    layer2.3.bn2: {site: layer2.3.bn2, kind: batch, signature: 128 channels, shapes: [8x128x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 39, writes: 40, conv: layer2.3.conv2, activation: relu}
    layer2.3.conv3: {site: layer2.3.bn3, kind: conv, signature: '128 to 512, 1x1', shapes: [8x128x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 40, writes: 41}
    layer2.3.bn3: {site: layer2.3.bn3, kind: batch, signature: 512 channels, shapes: [8x512x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 41, writes: 25, conv: layer2.3.conv3}
    layer3.0.conv1: {site: layer3.0.bn1, kind: conv, signature: '512 to 256, 1x1', shapes: [8x512x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 25, writes: 42}
    layer3.0.bn1: {site: layer3.0.bn1, kind: batch, signature: 256 channels, shapes: [8x256x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 42, writes: 43, conv: layer3.0.conv1, activation: relu}
    layer3.0.conv2: {site: layer3.0.bn2, kind: conv, signature: '256 to 256, 3x3', shapes: [8x256x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 43, writes: 44}
    layer3.0.bn2: {site: layer3.0.bn2, kind: batch, signature: 256 channels, shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 44, writes: 45, conv: layer3.0.conv2, activation: relu}
    layer3.0.conv3: {site: layer3.0.bn3, kind: conv, signature: '256 to 1024, 1x1', shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 45, writes: 46}
    layer3.0.bn3: {site: layer3.0.bn3, kind: batch, signature: 1024 channels, shapes: [8x1024x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 46, writes: 47, conv: layer3.0.conv3}
    layer3.0.downsample.0: {site: layer3.0.downsample.1, kind: conv, signature: '512 to 1024, 1x1', shapes: [8x512x20x20], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 25, writes: 48}
    layer3.0.downsample.1: {site: layer3.0.downsample.1, kind: batch, signature: 1024 channels, shapes: [8x1024x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 48, writes: 47, conv: layer3.0.downsample.0}
    layer3.1.conv1: {site: layer3.1.bn1, kind: conv, signature: '1024 to 256, 1x1', shapes: [8x1024x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 47, writes: 49}
    layer3.1.bn1: {site: layer3.1.bn1, kind: batch, signature: 256 channels, shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 49, writes: 50, conv: layer3.1.conv1, activation: relu}
    layer3.1.conv2: {site: layer3.1.bn2, kind: conv, signature: '256 to 256, 3x3', shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 50, writes: 51}
    layer3.1.bn2: {site: layer3.1.bn2, kind: batch, signature: 256 channels, shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 51, writes: 52, conv: layer3.1.conv2, activation: relu}
    layer3.1.conv3: {site: layer3.1.bn3, kind: conv, signature: '256 to 1024, 1x1', shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 52, writes: 53}
    layer3.1.bn3: {site: layer3.1.bn3, kind: batch, signature: 1024 channels, shapes: [8x1024x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 53, writes: 47, conv: layer3.1.conv3}
    layer3.2.conv1: {site: layer3.2.bn1, kind: conv, signature: '1024 to 256, 1x1', shapes: [8x1024x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 47, writes: 54}
    layer3.2.bn1: {site: layer3.2.bn1, kind: batch, signature: 256 channels, shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 54, writes: 55, conv: layer3.2.conv1, activation: relu}
    layer3.2.conv2: {site: layer3.2.bn2, kind: conv, signature: '256 to 256, 3x3', shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 55, writes: 56}
    layer3.2.bn2: {site: layer3.2.bn2, kind: batch, signature: 256 channels, shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 56, writes: 57, conv: layer3.2.conv2, activation: relu}
    layer3.2.conv3: {site: layer3.2.bn3, kind: conv, signature: '256 to 1024, 1x1', shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 57, writes: 58}
    layer3.2.bn3: {site: layer3.2.bn3, kind: batch, signature: 1024 channels, shapes: [8x1024x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 58, writes: 47, conv: layer3.2.conv3}
    layer3.3.conv1: {site: layer3.3.bn1, kind: conv, signature: '1024 to 256, 1x1', shapes: [8x1024x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 47, writes: 59}
    layer3.3.bn1: {site: layer3.3.bn1, kind: batch, signature: 256 channels, shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 59, writes: 60, conv: layer3.3.conv1, activation: relu}
    layer3.3.conv2: {site: layer3.3.bn2, kind: conv, signature: '256 to 256, 3x3', shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 60, writes: 61}
    layer3.3.bn2: {site: layer3.3.bn2, kind: batch, signature: 256 channels, shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 61, writes: 62, conv: layer3.3.conv2, activation: relu}
    layer3.3.conv3: {site: layer3.3.bn3, kind: conv, signature: '256 to 1024, 1x1', shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 62, writes: 63}
    layer3.3.bn3: {site: layer3.3.bn3, kind: batch, signature: 1024 channels, shapes: [8x1024x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 63, writes: 47, conv: layer3.3.conv3}
    layer3.4.conv1: {site: layer3.4.bn1, kind: conv, signature: '1024 to 256, 1x1', shapes: [8x1024x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 47, writes: 64}
    layer3.4.bn1: {site: layer3.4.bn1, kind: batch, signature: 256 channels, shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 64, writes: 65, conv: layer3.4.conv1, activation: relu}
    layer3.4.conv2: {site: layer3.4.bn2, kind: conv, signature: '256 to 256, 3x3', shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 65, writes: 66}
    layer3.4.bn2: {site: layer3.4.bn2, kind: batch, signature: 256 channels, shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 66, writes: 67, conv: layer3.4.conv2, activation: relu}
    layer3.4.conv3: {site: layer3.4.bn3, kind: conv, signature: '256 to 1024, 1x1', shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 67, writes: 68}
    layer3.4.bn3: {site: layer3.4.bn3, kind: batch, signature: 1024 channels, shapes: [8x1024x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 68, writes: 47, conv: layer3.4.conv3}
    layer3.5.conv1: {site: layer3.5.bn1, kind: conv, signature: '1024 to 256, 1x1', shapes: [8x1024x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 47, writes: 69}
    layer3.5.bn1: {site: layer3.5.bn1, kind: batch, signature: 256 channels, shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 69, writes: 70, conv: layer3.5.conv1, activation: relu}
    layer3.5.conv2: {site: layer3.5.bn2, kind: conv, signature: '256 to 256, 3x3', shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 70, writes: 71}
    layer3.5.bn2: {site: layer3.5.bn2, kind: batch, signature: 256 channels, shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 71, writes: 72, conv: layer3.5.conv2, activation: relu}
    layer3.5.conv3: {site: layer3.5.bn3, kind: conv, signature: '256 to 1024, 1x1', shapes: [8x256x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 72, writes: 73}
    layer3.5.bn3: {site: layer3.5.bn3, kind: batch, signature: 1024 channels, shapes: [8x1024x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 73, writes: 47, conv: layer3.5.conv3}
    layer4.0.conv1: {site: layer4.0.bn1, kind: conv, signature: '1024 to 512, 1x1', shapes: [8x1024x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 47, writes: 74}
    layer4.0.bn1: {site: layer4.0.bn1, kind: batch, signature: 512 channels, shapes: [8x512x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 74, writes: 75, conv: layer4.0.conv1, activation: relu}
    layer4.0.conv2: {site: layer4.0.bn2, kind: conv, signature: '512 to 512, 3x3', shapes: [8x512x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 75, writes: 76}
    layer4.0.bn2: {site: layer4.0.bn2, kind: batch, signature: 512 channels, shapes: [8x512x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 76, writes: 77, conv: layer4.0.conv2, activation: relu}
    layer4.0.conv3: {site: layer4.0.bn3, kind: conv, signature: '512 to 2048, 1x1', shapes: [8x512x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 77, writes: 78}
    layer4.0.bn3: {site: layer4.0.bn3, kind: batch, signature: 2048 channels, shapes: [8x2048x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 78, writes: 79, conv: layer4.0.conv3}
    layer4.0.downsample.0: {site: layer4.0.downsample.1, kind: conv, signature: '1024 to 2048, 1x1', shapes: [8x1024x10x10], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 47, writes: 80}
    layer4.0.downsample.1: {site: layer4.0.downsample.1, kind: batch, signature: 2048 channels, shapes: [8x2048x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 80, writes: 79, conv: layer4.0.downsample.0}
    layer4.1.conv1: {site: layer4.1.bn1, kind: conv, signature: '2048 to 512, 1x1', shapes: [8x2048x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 79, writes: 81}
    layer4.1.bn1: {site: layer4.1.bn1, kind: batch, signature: 512 channels, shapes: [8x512x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 81, writes: 82, conv: layer4.1.conv1, activation: relu}
    layer4.1.conv2: {site: layer4.1.bn2, kind: conv, signature: '512 to 512, 3x3', shapes: [8x512x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 82, writes: 83}
    layer4.1.bn2: {site: layer4.1.bn2, kind: batch, signature: 512 channels, shapes: [8x512x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 83, writes: 84, conv: layer4.1.conv2, activation: relu}
    layer4.1.conv3: {site: layer4.1.bn3, kind: conv, signature: '512 to 2048, 1x1', shapes: [8x512x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 84, writes: 85}
    layer4.1.bn3: {site: layer4.1.bn3, kind: batch, signature: 2048 channels, shapes: [8x2048x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 85, writes: 79, conv: layer4.1.conv3}
    layer4.2.conv1: {site: layer4.2.bn1, kind: conv, signature: '2048 to 512, 1x1', shapes: [8x2048x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 79, writes: 86}
    layer4.2.bn1: {site: layer4.2.bn1, kind: batch, signature: 512 channels, shapes: [8x512x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 86, writes: 87, conv: layer4.2.conv1, activation: relu}
    layer4.2.conv2: {site: layer4.2.bn2, kind: conv, signature: '512 to 512, 3x3', shapes: [8x512x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 87, writes: 88}
    layer4.2.bn2: {site: layer4.2.bn2, kind: batch, signature: 512 channels, shapes: [8x512x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 88, writes: 89, conv: layer4.2.conv2, activation: relu}
    layer4.2.conv3: {site: layer4.2.bn3, kind: conv, signature: '512 to 2048, 1x1', shapes: [8x512x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 89, writes: 90}
    layer4.2.bn3: {site: layer4.2.bn3, kind: batch, signature: 2048 channels, shapes: [8x2048x5x5], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 90, writes: 79, conv: layer4.2.conv3}
  networks:
  - {module: '', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [2], weights: fp32, inputs: [8x3x160x160]}
  - {module: layer1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x64x40x40], inner: true}
  - {module: layer1.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x64x40x40], inner: true}
  - {module: layer1.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x256x40x40], inner: true}
  - {module: layer1.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x256x40x40], inner: true}
  - {module: layer2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x256x40x40], inner: true}
  - {module: layer2.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x256x40x40], inner: true}
  - {module: layer2.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x512x20x20], inner: true}
  - {module: layer2.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x512x20x20], inner: true}
  - {module: layer2.3, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x512x20x20], inner: true}
  - {module: layer3, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x512x20x20], inner: true}
  - {module: layer3.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x512x20x20], inner: true}
  - {module: layer3.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x1024x10x10], inner: true}
  - {module: layer3.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x1024x10x10], inner: true}
  - {module: layer3.3, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x1024x10x10], inner: true}
  - {module: layer3.4, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x1024x10x10], inner: true}
  - {module: layer3.5, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x1024x10x10], inner: true}
  - {module: layer4, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x1024x10x10], inner: true}
  - {module: layer4.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x1024x10x10], inner: true}
  - {module: layer4.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x2048x5x5], inner: true}
  - {module: layer4.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x2048x5x5], inner: true}

# Shows that the file is whole.
end: true

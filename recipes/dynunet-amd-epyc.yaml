# An autotune recipe. `autotune show FILE` explains it.
format: 2
model: DynUNet
precision: bf16-mixed

# Yours to edit. A site is a norm with its convolution; delete its line to run it stock.
# layout: nchw or nhwc. precision: fp32, bf16 or fp16.
# Optional: kernel, conv_kernel, fuse, norm_layout, norm_precision.
sites:
  input_block.norm1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  input_block.norm2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  downsamples.0.norm1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  downsamples.0.norm2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  downsamples.1.norm1: {layout: nhwc, precision: bf16}
  downsamples.1.norm2: {layout: nchw, precision: bf16, kernel: group_norm}
  bottleneck.norm1: {layout: nchw, precision: bf16, kernel: group_norm}
  bottleneck.norm2: {layout: nchw, precision: bf16, kernel: group_norm}
  upsamples.0.transp_conv.conv: {layout: nchw, precision: bf16}
  upsamples.0.conv_block.norm1: {layout: nchw, precision: bf16, kernel: group_norm}
  upsamples.0.conv_block.norm2: {layout: nchw, precision: bf16, kernel: group_norm}
  upsamples.1.transp_conv.conv: {layout: nhwc, precision: bf16}
  upsamples.1.conv_block.norm1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  upsamples.1.conv_block.norm2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  upsamples.2.transp_conv.conv: {layout: nhwc, precision: bf16}
  upsamples.2.conv_block.norm1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  upsamples.2.conv_block.norm2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  output_block.conv.conv: {layout: nhwc, precision: bf16}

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
  gain_over_stock: {value: 1.29, low: 1.25, high: 1.331}
  gain_over_best_uniform: {value: 1.29, low: 1.25, high: 1.331}
  best_uniform: uniform nchw bf16
  timings:
  - {name: stock, ms: {value: 206.1, low: 193.0, high: 220.1}, samples: 18, peak_mb: 127.0}
  - {name: uniform nchw bf16, ms: {value: 206.1, low: 193.0, high: 220.1}, samples: 18, peak_mb: 127.0}
  - {name: uniform nhwc bf16, ms: {value: 215.4, low: 202.5, high: 229.1}, samples: 18, peak_mb: 127.0}
  - {name: uniform nchw fp32, ms: {value: 404.2, low: 404.2, high: 404.2}, samples: 0, abandoned: true}
  - {name: uniform nhwc fp32, ms: {value: 374.5, low: 271.5, high: 516.6}, samples: 3, peak_mb: 243.3}
  - {name: recipe, ms: {value: 161.1, low: 152.7, high: 170.0}, samples: 18, peak_mb: 108.44}
  budget_seconds: 300.0
  tuning_seconds: 54.0
  trials: 13
  conversions:
    stock: 0
    recipe: 4
  alternatives:
    input_block.conv1.conv: {nchw fp32 stock: 5.25, nhwc fp32 stock: 3.01, nchw bf16 stock: 5.58, nhwc bf16 stock: 1.81}
    input_block.norm1: {nchw fp32 stock: 5.35, nchw fp32 group_norm: 3.15, nhwc fp32 numba fused: 2.98, nchw bf16 stock: 1.71, nchw bf16 group_norm: 1.43, nhwc bf16 stock: 3.27, nhwc bf16 numba fused: 1.45, nhwc fp32 stock: 'slow: about 7.72 ms, far behind the best choice', nhwc fp32 group_norm: 'slow: about 16.9 ms, far behind the best choice', nhwc bf16 group_norm: 'slow: about 58.8 ms, far behind the best choice'}
    input_block.conv2.conv: {nchw fp32 stock: 54.0, nhwc fp32 stock: 30.0, nchw bf16 stock: 22.8, nhwc bf16 stock: 17.7}
    input_block.norm2: {nchw fp32 stock: 5.35, nchw fp32 group_norm: 3.15, nhwc fp32 numba fused: 2.98, nchw bf16 stock: 1.71, nchw bf16 group_norm: 1.43, nhwc bf16 stock: 3.27, nhwc bf16 numba fused: 1.45, nhwc fp32 stock: 'slow: about 7.72 ms, far behind the best choice', nhwc fp32 group_norm: 'slow: about 16.9 ms, far behind the best choice', nhwc bf16 group_norm: 'slow: about 58.8 ms, far behind the best choice'}
    downsamples.0.conv1.conv: {nchw fp32 stock: 21.1, nhwc fp32 stock: 14.0, nchw bf16 stock: 12.7, nhwc bf16 stock: 8.54}
    downsamples.0.norm1: {nchw fp32 stock: 1.07, nchw fp32 group_norm: 0.371, nhwc fp32 stock: 1.61, nhwc fp32 numba fused: 0.434, nchw bf16 stock: 0.508, nchw bf16 group_norm: 0.365, nhwc bf16 stock: 0.924, nhwc bf16 numba fused: 0.432, nhwc fp32 group_norm: 'slow: about 3.69 ms, far behind the best choice', nhwc bf16 group_norm: 'slow: about 14.9 ms, far behind the best choice'}
    downsamples.0.conv2.conv: {nchw fp32 stock: 12.7, nhwc fp32 stock: 13.3, nchw bf16 stock: 7.98, nhwc bf16 stock: 6.69}
    downsamples.0.norm2: {nchw fp32 stock: 1.07, nchw fp32 group_norm: 0.371, nhwc fp32 stock: 1.61, nhwc fp32 numba fused: 0.434, nchw bf16 stock: 0.508, nchw bf16 group_norm: 0.365, nhwc bf16 stock: 0.924, nhwc bf16 numba fused: 0.432, nhwc fp32 group_norm: 'slow: about 3.69 ms, far behind the best choice', nhwc bf16 group_norm: 'slow: about 14.9 ms, far behind the best choice'}
    downsamples.1.conv1.conv: {nchw fp32 stock: 8.79, nhwc fp32 stock: 3.89, nchw bf16 stock: 4.28, nhwc bf16 stock: 3.15}
    downsamples.1.norm1: {nchw fp32 stock: 0.363, nchw fp32 group_norm: 0.101, nhwc fp32 stock: 0.761, nhwc fp32 group_norm: 0.535, nhwc fp32 numba fused: 0.188, nchw bf16 stock: 0.266, nchw bf16 group_norm: 0.114, nhwc bf16 stock: 0.31, nhwc bf16 numba fused: 0.287, nhwc bf16 group_norm: 'slow: about 3.27 ms, far behind the best choice'}
    downsamples.1.conv2.conv: {nchw fp32 stock: 10.8, nhwc fp32 stock: 9.86, nchw bf16 stock: 4.22, nhwc bf16 stock: 4.29}
    downsamples.1.norm2: {nchw fp32 stock: 0.363, nchw fp32 group_norm: 0.101, nhwc fp32 stock: 0.761, nhwc fp32 group_norm: 0.535, nhwc fp32 numba fused: 0.188, nchw bf16 stock: 0.266, nchw bf16 group_norm: 0.114, nhwc bf16 stock: 0.31, nhwc bf16 numba fused: 0.287, nhwc bf16 group_norm: 'slow: about 3.27 ms, far behind the best choice'}
    bottleneck.conv1.conv: {nchw fp32 stock: 1.93, nhwc fp32 stock: 2.18, nchw bf16 stock: 1.49, nhwc bf16 stock: 1.46}
    bottleneck.norm1: {nchw fp32 stock: 0.176, nchw fp32 group_norm: 0.0605, nhwc fp32 stock: 0.205, nhwc fp32 group_norm: 0.29, nhwc fp32 numba fused: 0.101, nchw bf16 stock: 0.215, nchw bf16 group_norm: 0.0714, nhwc bf16 stock: 0.227, nhwc bf16 numba fused: 0.166, nhwc bf16 group_norm: 'slow: about 0.918 ms, far behind the best choice'}
    bottleneck.conv2.conv: {nchw fp32 stock: 5.87, nhwc fp32 stock: 5.93, nchw bf16 stock: 1.81, nhwc bf16 stock: 2.33}
    bottleneck.norm2: {nchw fp32 stock: 0.176, nchw fp32 group_norm: 0.0605, nhwc fp32 stock: 0.205, nhwc fp32 group_norm: 0.29, nhwc fp32 numba fused: 0.101, nchw bf16 stock: 0.215, nchw bf16 group_norm: 0.0714, nhwc bf16 stock: 0.227, nhwc bf16 numba fused: 0.166, nhwc bf16 group_norm: 'slow: about 0.918 ms, far behind the best choice'}
    upsamples.0.transp_conv.conv: {nchw fp32 stock: 1.11, nhwc fp32 stock: 0.998, nchw bf16 stock: 1.03, nhwc bf16 stock: 0.89}
    upsamples.0.conv_block.conv1.conv: {nchw fp32 stock: 13.0, nhwc fp32 stock: 12.5, nchw bf16 stock: 6.83, nhwc bf16 stock: 6.71}
    upsamples.0.conv_block.norm1: {nchw fp32 stock: 0.363, nchw fp32 group_norm: 0.101, nhwc fp32 stock: 0.761, nhwc fp32 group_norm: 0.535, nhwc fp32 numba fused: 0.188, nchw bf16 stock: 0.266, nchw bf16 group_norm: 0.114, nhwc bf16 stock: 0.31, nhwc bf16 numba fused: 0.287, nhwc bf16 group_norm: 'slow: about 3.27 ms, far behind the best choice'}
    upsamples.0.conv_block.conv2.conv: {nchw fp32 stock: 10.8, nhwc fp32 stock: 9.86, nchw bf16 stock: 4.22, nhwc bf16 stock: 4.29}
    upsamples.0.conv_block.norm2: {nchw fp32 stock: 0.363, nchw fp32 group_norm: 0.101, nhwc fp32 stock: 0.761, nhwc fp32 group_norm: 0.535, nhwc fp32 numba fused: 0.188, nchw bf16 stock: 0.266, nchw bf16 group_norm: 0.114, nhwc bf16 stock: 0.31, nhwc bf16 numba fused: 0.287, nhwc bf16 group_norm: 'slow: about 3.27 ms, far behind the best choice'}
    upsamples.1.transp_conv.conv: {nchw fp32 stock: 4.14, nhwc fp32 stock: 2.07, nchw bf16 stock: 1.82, nhwc bf16 stock: 0.936}
    upsamples.1.conv_block.conv1.conv: {nchw fp32 stock: 29.1, nhwc fp32 stock: 25.9, nchw bf16 stock: 15.0, nhwc bf16 stock: 13.2}
    upsamples.1.conv_block.norm1: {nchw fp32 stock: 1.07, nchw fp32 group_norm: 0.371, nhwc fp32 stock: 1.61, nhwc fp32 numba fused: 0.434, nchw bf16 stock: 0.508, nchw bf16 group_norm: 0.365, nhwc bf16 stock: 0.924, nhwc bf16 numba fused: 0.432, nhwc fp32 group_norm: 'slow: about 3.69 ms, far behind the best choice', nhwc bf16 group_norm: 'slow: about 14.9 ms, far behind the best choice'}
    upsamples.1.conv_block.conv2.conv: {nchw fp32 stock: 12.7, nhwc fp32 stock: 13.3, nchw bf16 stock: 7.98, nhwc bf16 stock: 6.69}
    upsamples.1.conv_block.norm2: {nchw fp32 stock: 1.07, nchw fp32 group_norm: 0.371, nhwc fp32 stock: 1.61, nhwc fp32 numba fused: 0.434, nchw bf16 stock: 0.508, nchw bf16 group_norm: 0.365, nhwc bf16 stock: 0.924, nhwc bf16 numba fused: 0.432, nhwc fp32 group_norm: 'slow: about 3.69 ms, far behind the best choice', nhwc bf16 group_norm: 'slow: about 14.9 ms, far behind the best choice'}
    upsamples.2.transp_conv.conv: {nchw fp32 stock: 14.7, nhwc fp32 stock: 5.44, nchw bf16 stock: 12.2, nhwc bf16 stock: 3.79}
    upsamples.2.conv_block.conv1.conv: {nchw fp32 stock: 87.9, nhwc fp32 stock: 54.7, nchw bf16 stock: 42.1, nhwc bf16 stock: 31.8}
    upsamples.2.conv_block.norm1: {nchw fp32 stock: 5.35, nchw fp32 group_norm: 3.15, nhwc fp32 numba fused: 2.98, nchw bf16 stock: 1.71, nchw bf16 group_norm: 1.43, nhwc bf16 stock: 3.27, nhwc bf16 numba fused: 1.45, nhwc fp32 stock: 'slow: about 7.72 ms, far behind the best choice', nhwc fp32 group_norm: 'slow: about 16.9 ms, far behind the best choice', nhwc bf16 group_norm: 'slow: about 58.8 ms, far behind the best choice'}
    upsamples.2.conv_block.conv2.conv: {nchw fp32 stock: 54.0, nhwc fp32 stock: 30.0, nchw bf16 stock: 22.8, nhwc bf16 stock: 17.7}
    upsamples.2.conv_block.norm2: {nchw fp32 stock: 5.35, nchw fp32 group_norm: 3.15, nhwc fp32 numba fused: 2.98, nchw bf16 stock: 1.71, nchw bf16 group_norm: 1.43, nhwc bf16 stock: 3.27, nhwc bf16 numba fused: 1.45, nhwc fp32 stock: 'slow: about 7.72 ms, far behind the best choice', nhwc fp32 group_norm: 'slow: about 16.9 ms, far behind the best choice', nhwc bf16 group_norm: 'slow: about 58.8 ms, far behind the best choice'}
    output_block.conv.conv: {nhwc fp32 stock: 5.13, nhwc fp32 matmul: 6.67, nchw bf16 stock: 9.59, nhwc bf16 stock: 1.95, nhwc bf16 matmul: 4.66, nchw fp32 stock: 'slow: about 19.1 ms, far behind the best choice'}

# What was seen of the model. Not for editing.
trace:
  layers:
    input_block.conv1.conv: {site: input_block.norm1, kind: conv, signature: '1 to 16, 3x3x3', shapes: [2x1x48x48x48], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 0, writes: 1}
    input_block.norm1: {site: input_block.norm1, kind: instance, signature: 16 channels, shapes: [2x16x48x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 1, writes: 2, conv: input_block.conv1.conv, activation: leaky_relu 0.01}
    input_block.conv2.conv: {site: input_block.norm2, kind: conv, signature: '16 to 16, 3x3x3', shapes: [2x16x48x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 2, writes: 3}
    input_block.norm2: {site: input_block.norm2, kind: instance, signature: 16 channels, shapes: [2x16x48x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 3, writes: 4, conv: input_block.conv2.conv, activation: leaky_relu 0.01}
    downsamples.0.conv1.conv: {site: downsamples.0.norm1, kind: conv, signature: '16 to 32, 3x3x3', shapes: [2x16x48x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 4, writes: 5}
    downsamples.0.norm1: {site: downsamples.0.norm1, kind: instance, signature: 32 channels, shapes: [2x32x24x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 5, writes: 6, conv: downsamples.0.conv1.conv, activation: leaky_relu 0.01}
    downsamples.0.conv2.conv: {site: downsamples.0.norm2, kind: conv, signature: '32 to 32, 3x3x3', shapes: [2x32x24x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 6, writes: 7}
    downsamples.0.norm2: {site: downsamples.0.norm2, kind: instance, signature: 32 channels, shapes: [2x32x24x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 7, writes: 8, conv: downsamples.0.conv2.conv, activation: leaky_relu 0.01}
    downsamples.1.conv1.conv: {site: downsamples.1.norm1, kind: conv, signature: '32 to 64, 3x3x3', shapes: [2x32x24x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 8, writes: 9}
    downsamples.1.norm1: {site: downsamples.1.norm1, kind: instance, signature: 64 channels, shapes: [2x64x12x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 9, writes: 10, conv: downsamples.1.conv1.conv, activation: leaky_relu 0.01}
    downsamples.1.conv2.conv: {site: downsamples.1.norm2, kind: conv, signature: '64 to 64, 3x3x3', shapes: [2x64x12x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 10, writes: 11}
    downsamples.1.norm2: {site: downsamples.1.norm2, kind: instance, signature: 64 channels, shapes: [2x64x12x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 11, writes: 12, conv: downsamples.1.conv2.conv, activation: leaky_relu 0.01}
    bottleneck.conv1.conv: {site: bottleneck.norm1, kind: conv, signature: '64 to 128, 3x3x3', shapes: [2x64x12x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 12, writes: 13}
    bottleneck.norm1: {site: bottleneck.norm1, kind: instance, signature: 128 channels, shapes: [2x128x6x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 13, writes: 14, conv: bottleneck.conv1.conv, activation: leaky_relu 0.01}
    bottleneck.conv2.conv: {site: bottleneck.norm2, kind: conv, signature: '128 to 128, 3x3x3', shapes: [2x128x6x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 14, writes: 15}
    bottleneck.norm2: {site: bottleneck.norm2, kind: instance, signature: 128 channels, shapes: [2x128x6x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 15, writes: 16, conv: bottleneck.conv2.conv, activation: leaky_relu 0.01}
    upsamples.0.transp_conv.conv: {site: upsamples.0.transp_conv.conv, kind: conv, signature: '128 to 64, 2x2x2', shapes: [2x128x6x6x6], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 16, writes: 12}
    upsamples.0.conv_block.conv1.conv: {site: upsamples.0.conv_block.norm1, kind: conv, signature: '128 to 64, 3x3x3', shapes: [2x128x12x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 12, writes: 17}
    upsamples.0.conv_block.norm1: {site: upsamples.0.conv_block.norm1, kind: instance, signature: 64 channels, shapes: [2x64x12x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 17, writes: 18, conv: upsamples.0.conv_block.conv1.conv, activation: leaky_relu 0.01}
    upsamples.0.conv_block.conv2.conv: {site: upsamples.0.conv_block.norm2, kind: conv, signature: '64 to 64, 3x3x3', shapes: [2x64x12x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 18, writes: 19}
    upsamples.0.conv_block.norm2: {site: upsamples.0.conv_block.norm2, kind: instance, signature: 64 channels, shapes: [2x64x12x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 19, writes: 20, conv: upsamples.0.conv_block.conv2.conv, activation: leaky_relu 0.01}
    upsamples.1.transp_conv.conv: {site: upsamples.1.transp_conv.conv, kind: conv, signature: '64 to 32, 2x2x2', shapes: [2x64x12x12x12], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 20, writes: 8}
    upsamples.1.conv_block.conv1.conv: {site: upsamples.1.conv_block.norm1, kind: conv, signature: '64 to 32, 3x3x3', shapes: [2x64x24x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 8, writes: 21}
    upsamples.1.conv_block.norm1: {site: upsamples.1.conv_block.norm1, kind: instance, signature: 32 channels, shapes: [2x32x24x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 21, writes: 22, conv: upsamples.1.conv_block.conv1.conv, activation: leaky_relu 0.01}
    upsamples.1.conv_block.conv2.conv: {site: upsamples.1.conv_block.norm2, kind: conv, signature: '32 to 32, 3x3x3', shapes: [2x32x24x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 22, writes: 23}
    upsamples.1.conv_block.norm2: {site: upsamples.1.conv_block.norm2, kind: instance, signature: 32 channels, shapes: [2x32x24x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 23, writes: 24, conv: upsamples.1.conv_block.conv2.conv, activation: leaky_relu 0.01}
    upsamples.2.transp_conv.conv: {site: upsamples.2.transp_conv.conv, kind: conv, signature: '32 to 16, 2x2x2', shapes: [2x32x24x24x24], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 24, writes: 4}
    upsamples.2.conv_block.conv1.conv: {site: upsamples.2.conv_block.norm1, kind: conv, signature: '32 to 16, 3x3x3', shapes: [2x32x48x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 4, writes: 25}
    upsamples.2.conv_block.norm1: {site: upsamples.2.conv_block.norm1, kind: instance, signature: 16 channels, shapes: [2x16x48x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 25, writes: 26, conv: upsamples.2.conv_block.conv1.conv, activation: leaky_relu 0.01}
    upsamples.2.conv_block.conv2.conv: {site: upsamples.2.conv_block.norm2, kind: conv, signature: '16 to 16, 3x3x3', shapes: [2x16x48x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 26, writes: 27}
    upsamples.2.conv_block.norm2: {site: upsamples.2.conv_block.norm2, kind: instance, signature: 16 channels, shapes: [2x16x48x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 27, writes: 28, conv: upsamples.2.conv_block.conv2.conv, activation: leaky_relu 0.01}
    output_block.conv.conv: {site: output_block.conv.conv, kind: conv, signature: '16 to 3, 1x1x1', shapes: [2x16x48x48x48], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 28, writes: 29}
  networks:
  - {module: '', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [2x1x48x48x48]}
  - {module: input_block, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [2x1x48x48x48], inner: true}
  - {module: upsamples.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: ['2x32x24x24x24, 2x16x48x48x48'], inner: true}
  - {module: output_block, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [2x16x48x48x48], inner: true}
  - {module: output_block.conv, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [5], weights: fp32, inputs: [2x16x48x48x48], inner: true}

# Shows that the file is whole.
end: true

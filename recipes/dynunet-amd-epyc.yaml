# An autotune recipe. `autotune show FILE` explains it.
format: 1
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
  downsamples.1.norm1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  downsamples.1.norm2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  bottleneck.norm1: {layout: nhwc, precision: bf16}
  bottleneck.norm2: {layout: nchw, precision: bf16, kernel: numba, fuse: true, norm_layout: nhwc}
  upsamples.0.transp_conv.conv: {layout: nhwc, precision: bf16}
  upsamples.0.conv_block.norm1: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
  upsamples.0.conv_block.norm2: {layout: nhwc, precision: bf16, kernel: numba, fuse: true}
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
  device_name: AMD EPYC (family 25)
  torch: 2.14.1+cu130
  threads: 2
  flags:
    instructions: AVX512
    mkldnn.enabled: 'True'

# What was measured, before any edit. Times are in ms, intervals at 95%.
evidence:
  status: tuned
  gain_over_stock: {value: 1.265, low: 1.227, high: 1.304}
  gain_over_best_uniform: {value: 1.265, low: 1.227, high: 1.304}
  best_uniform: uniform nchw bf16
  timings:
  - {name: stock, ms: {value: 360.5, low: 313.9, high: 413.9}, samples: 11, peak_mb: 127.0}
  - {name: uniform nchw bf16, ms: {value: 360.5, low: 313.9, high: 413.9}, samples: 11, peak_mb: 127.0}
  - {name: uniform nhwc bf16, ms: {value: 414.7, low: 357.6, high: 480.8}, samples: 11, peak_mb: 127.0}
  - {name: uniform nchw fp32, ms: {value: 577.1, low: 577.1, high: 577.1}, samples: 0, abandoned: true}
  - {name: uniform nhwc fp32, ms: {value: 735.5, low: 542.0, high: 998.2}, samples: 2, peak_mb: 243.3}
  - {name: recipe, ms: {value: 287.6, low: 251.8, high: 328.4}, samples: 11, peak_mb: 108.02}
  budget_seconds: 60.0
  tuning_seconds: 58.5
  trials: 16
  conversions:
    stock: 0
    recipe: 4
  alternatives:
    input_block.conv1.conv: {nchw fp32 stock: 5.85, nhwc fp32 stock: 4.28, nchw bf16 stock: 5.42, nhwc bf16 stock: 3.21}
    input_block.norm1: {nchw fp32 stock: 6.62, nchw fp32 group_norm: 'inaccurate: input gradient is off by 7.3e-05 at a mean of 100 deviations; the bound is 4.1e-05', nhwc fp32 stock: 'slow: about 8.62 ms, far behind the best choice', nhwc fp32 group_norm: 'slow: about 33 ms, far behind the best choice', nhwc fp32 numba: 4.23, nhwc fp32 numba fused: 2.88, nchw bf16 stock: 1.98, nchw bf16 group_norm: 1.54, nhwc bf16 stock: 3.36, nhwc bf16 group_norm: 'slow: about 57.7 ms, far behind the best choice', nhwc bf16 numba: 1.53, nhwc bf16 numba fused: 1.74}
    input_block.conv2.conv: {nchw fp32 stock: 60.4, nhwc fp32 stock: 46.0, nchw bf16 stock: 36.1, nhwc bf16 stock: 26.7}
    input_block.norm2: {nchw fp32 stock: 6.62, nchw fp32 group_norm: 'inaccurate: input gradient is off by 7.3e-05 at a mean of 100 deviations; the bound is 4.1e-05', nhwc fp32 stock: 'slow: about 8.62 ms, far behind the best choice', nhwc fp32 group_norm: 'slow: about 33 ms, far behind the best choice', nhwc fp32 numba: 4.23, nhwc fp32 numba fused: 2.88, nchw bf16 stock: 1.98, nchw bf16 group_norm: 1.54, nhwc bf16 stock: 3.36, nhwc bf16 group_norm: 'slow: about 57.7 ms, far behind the best choice', nhwc bf16 numba: 1.53, nhwc bf16 numba fused: 1.74}
    downsamples.0.conv1.conv: {nchw fp32 stock: 23.6, nhwc fp32 stock: 19.0, nchw bf16 stock: 18.8, nhwc bf16 stock: 12.4}
    downsamples.0.norm1: {nchw fp32 stock: 1.49, nchw fp32 group_norm: 'inaccurate: input gradient is off by 4.4e-05 at a mean of 100 deviations; the bound is 2.8e-05', nhwc fp32 stock: 'slow: about 2.27 ms, far behind the best choice', nhwc fp32 group_norm: 'slow: about 5.21 ms, far behind the best choice', nhwc fp32 numba: 0.607, nhwc fp32 numba fused: 0.6, nchw bf16 stock: 0.529, nchw bf16 group_norm: 0.425, nhwc bf16 stock: 0.996, nhwc bf16 group_norm: 'slow: about 14.4 ms, far behind the best choice', nhwc bf16 numba: 0.37, nhwc bf16 numba fused: 0.4}
    downsamples.0.conv2.conv: {nchw fp32 stock: 24.6, nhwc fp32 stock: 23.9, nchw bf16 stock: 14.8, nhwc bf16 stock: 13.1}
    downsamples.0.norm2: {nchw fp32 stock: 1.49, nchw fp32 group_norm: 'inaccurate: input gradient is off by 4.4e-05 at a mean of 100 deviations; the bound is 2.8e-05', nhwc fp32 stock: 'slow: about 2.27 ms, far behind the best choice', nhwc fp32 group_norm: 'slow: about 5.21 ms, far behind the best choice', nhwc fp32 numba: 0.607, nhwc fp32 numba fused: 0.6, nchw bf16 stock: 0.529, nchw bf16 group_norm: 0.425, nhwc bf16 stock: 0.996, nhwc bf16 group_norm: 'slow: about 14.4 ms, far behind the best choice', nhwc bf16 numba: 0.37, nhwc bf16 numba fused: 0.4}
    downsamples.1.conv1.conv: {nchw fp32 stock: 9.85, nhwc fp32 stock: 9.12, nchw bf16 stock: 7.43, nhwc bf16 stock: 6.8}
    downsamples.1.norm1: {nchw fp32 stock: 0.415, nchw fp32 group_norm: 'inaccurate: input gradient is off by 8.7e-06 at a mean of 1000 deviations; the bound is 6.4e-06', nhwc fp32 stock: 0.539, nhwc fp32 group_norm: 1.19, nhwc fp32 numba: 0.163, nhwc fp32 numba fused: 0.184, nchw bf16 stock: 0.288, nchw bf16 group_norm: 0.161, nhwc bf16 stock: 0.372, nhwc bf16 group_norm: 'slow: about 3.19 ms, far behind the best choice', nhwc bf16 numba: 0.147, nhwc bf16 numba fused: 0.163}
    downsamples.1.conv2.conv: {nchw fp32 stock: 12.5, nhwc fp32 stock: 13.5, nchw bf16 stock: 7.26, nhwc bf16 stock: 7.19}
    downsamples.1.norm2: {nchw fp32 stock: 0.415, nchw fp32 group_norm: 'inaccurate: input gradient is off by 8.7e-06 at a mean of 1000 deviations; the bound is 6.4e-06', nhwc fp32 stock: 0.539, nhwc fp32 group_norm: 1.19, nhwc fp32 numba: 0.163, nhwc fp32 numba fused: 0.184, nchw bf16 stock: 0.288, nchw bf16 group_norm: 0.161, nhwc bf16 stock: 0.372, nhwc bf16 group_norm: 'slow: about 3.19 ms, far behind the best choice', nhwc bf16 numba: 0.147, nhwc bf16 numba fused: 0.163}
    bottleneck.conv1.conv: {nchw fp32 stock: 4.46, nhwc fp32 stock: 4.31, nchw bf16 stock: 2.85, nhwc bf16 stock: 3.06}
    bottleneck.norm1: {nchw fp32 stock: 0.203, nchw fp32 group_norm: 0.0665, nhwc fp32 stock: 0.229, nhwc fp32 group_norm: 0.697, nhwc fp32 numba: 0.0906, nhwc fp32 numba fused: 0.123, nchw bf16 stock: 0.202, nchw bf16 group_norm: 0.0777, nhwc bf16 stock: 0.227, nhwc bf16 group_norm: 'slow: about 0.901 ms, far behind the best choice', nhwc bf16 numba: 0.126, nhwc bf16 numba fused: 0.101}
    bottleneck.conv2.conv: {nchw fp32 stock: 7.01, nhwc fp32 stock: 8.52, nchw bf16 stock: 5.03, nhwc bf16 stock: 6.36}
    bottleneck.norm2: {nchw fp32 stock: 0.203, nchw fp32 group_norm: 0.0665, nhwc fp32 stock: 0.229, nhwc fp32 group_norm: 0.697, nhwc fp32 numba: 0.0906, nhwc fp32 numba fused: 0.123, nchw bf16 stock: 0.202, nchw bf16 group_norm: 0.0777, nhwc bf16 stock: 0.227, nhwc bf16 group_norm: 'slow: about 0.901 ms, far behind the best choice', nhwc bf16 numba: 0.126, nhwc bf16 numba fused: 0.101}
    upsamples.0.transp_conv.conv: {nchw fp32 stock: 2.57, nhwc fp32 stock: 2.01, nchw bf16 stock: 2.3, nhwc bf16 stock: 2.03}
    upsamples.0.conv_block.conv1.conv: {nchw fp32 stock: 22.7, nhwc fp32 stock: 27.1, nchw bf16 stock: 12.9, nhwc bf16 stock: 12.8}
    upsamples.0.conv_block.norm1: {nchw fp32 stock: 0.415, nchw fp32 group_norm: 'inaccurate: input gradient is off by 8.7e-06 at a mean of 1000 deviations; the bound is 6.4e-06', nhwc fp32 stock: 0.539, nhwc fp32 group_norm: 1.19, nhwc fp32 numba: 0.163, nhwc fp32 numba fused: 0.184, nchw bf16 stock: 0.288, nchw bf16 group_norm: 0.161, nhwc bf16 stock: 0.372, nhwc bf16 group_norm: 'slow: about 3.19 ms, far behind the best choice', nhwc bf16 numba: 0.147, nhwc bf16 numba fused: 0.163}
    upsamples.0.conv_block.conv2.conv: {nchw fp32 stock: 12.5, nhwc fp32 stock: 13.5, nchw bf16 stock: 7.26, nhwc bf16 stock: 7.19}
    upsamples.0.conv_block.norm2: {nchw fp32 stock: 0.415, nchw fp32 group_norm: 'inaccurate: input gradient is off by 8.7e-06 at a mean of 1000 deviations; the bound is 6.4e-06', nhwc fp32 stock: 0.539, nhwc fp32 group_norm: 1.19, nhwc fp32 numba: 0.163, nhwc fp32 numba fused: 0.184, nchw bf16 stock: 0.288, nchw bf16 group_norm: 0.161, nhwc bf16 stock: 0.372, nhwc bf16 group_norm: 'slow: about 3.19 ms, far behind the best choice', nhwc bf16 numba: 0.147, nhwc bf16 numba fused: 0.163}
    upsamples.1.transp_conv.conv: {nchw fp32 stock: 4.07, nhwc fp32 stock: 3.68, nchw bf16 stock: 5.0, nhwc bf16 stock: 3.63}
    upsamples.1.conv_block.conv1.conv: {nchw fp32 stock: 48.8, nhwc fp32 stock: 44.0, nchw bf16 stock: 26.5, nhwc bf16 stock: 24.0}
    upsamples.1.conv_block.norm1: {nchw fp32 stock: 1.49, nchw fp32 group_norm: 'inaccurate: input gradient is off by 4.4e-05 at a mean of 100 deviations; the bound is 2.8e-05', nhwc fp32 stock: 'slow: about 2.27 ms, far behind the best choice', nhwc fp32 group_norm: 'slow: about 5.21 ms, far behind the best choice', nhwc fp32 numba: 0.607, nhwc fp32 numba fused: 0.6, nchw bf16 stock: 0.529, nchw bf16 group_norm: 0.425, nhwc bf16 stock: 0.996, nhwc bf16 group_norm: 'slow: about 14.4 ms, far behind the best choice', nhwc bf16 numba: 0.37, nhwc bf16 numba fused: 0.4}
    upsamples.1.conv_block.conv2.conv: {nchw fp32 stock: 24.6, nhwc fp32 stock: 23.9, nchw bf16 stock: 14.8, nhwc bf16 stock: 13.1}
    upsamples.1.conv_block.norm2: {nchw fp32 stock: 1.49, nchw fp32 group_norm: 'inaccurate: input gradient is off by 4.4e-05 at a mean of 100 deviations; the bound is 2.8e-05', nhwc fp32 stock: 'slow: about 2.27 ms, far behind the best choice', nhwc fp32 group_norm: 'slow: about 5.21 ms, far behind the best choice', nhwc fp32 numba: 0.607, nhwc fp32 numba fused: 0.6, nchw bf16 stock: 0.529, nchw bf16 group_norm: 0.425, nhwc bf16 stock: 0.996, nhwc bf16 group_norm: 'slow: about 14.4 ms, far behind the best choice', nhwc bf16 numba: 0.37, nhwc bf16 numba fused: 0.4}
    upsamples.2.transp_conv.conv: {nchw fp32 stock: 16.1, nhwc fp32 stock: 9.66, nchw bf16 stock: 14.9, nhwc bf16 stock: 6.87}
    upsamples.2.conv_block.conv1.conv: {nchw fp32 stock: 117.0, nhwc fp32 stock: 102.0, nchw bf16 stock: 66.1, nhwc bf16 stock: 50.8}
    upsamples.2.conv_block.norm1: {nchw fp32 stock: 6.62, nchw fp32 group_norm: 'inaccurate: input gradient is off by 7.3e-05 at a mean of 100 deviations; the bound is 4.1e-05', nhwc fp32 stock: 'slow: about 8.62 ms, far behind the best choice', nhwc fp32 group_norm: 'slow: about 33 ms, far behind the best choice', nhwc fp32 numba: 4.23, nhwc fp32 numba fused: 2.88, nchw bf16 stock: 1.98, nchw bf16 group_norm: 1.54, nhwc bf16 stock: 3.36, nhwc bf16 group_norm: 'slow: about 57.7 ms, far behind the best choice', nhwc bf16 numba: 1.53, nhwc bf16 numba fused: 1.74}
    upsamples.2.conv_block.conv2.conv: {nchw fp32 stock: 60.4, nhwc fp32 stock: 46.0, nchw bf16 stock: 36.1, nhwc bf16 stock: 26.7}
    upsamples.2.conv_block.norm2: {nchw fp32 stock: 6.62, nchw fp32 group_norm: 'inaccurate: input gradient is off by 7.3e-05 at a mean of 100 deviations; the bound is 4.1e-05', nhwc fp32 stock: 'slow: about 8.62 ms, far behind the best choice', nhwc fp32 group_norm: 'slow: about 33 ms, far behind the best choice', nhwc fp32 numba: 4.23, nhwc fp32 numba fused: 2.88, nchw bf16 stock: 1.98, nchw bf16 group_norm: 1.54, nhwc bf16 stock: 3.36, nhwc bf16 group_norm: 'slow: about 57.7 ms, far behind the best choice', nhwc bf16 numba: 1.53, nhwc bf16 numba fused: 1.74}
    output_block.conv.conv: {nchw fp32 stock: 10.5, nhwc fp32 stock: 4.02, nchw bf16 stock: 10.4, nhwc bf16 stock: 2.39, nhwc fp32 matmul: 8.22, nhwc bf16 matmul: 4.46}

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

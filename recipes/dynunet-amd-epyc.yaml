# An autotune recipe. `autotune show FILE` explains it.
format: 1
model: DynUNet
precision: bf16-mixed
other_ops: fp32

# Yours to edit. A site is a norm with its convolution; delete its line to run it stock.
# layout: nchw or nhwc. precision: fp32, bf16 or fp16.
# Optional: kernel, fuse, norm_layout, norm_precision.
sites:
  input_block.norm1: {layout: nhwc, precision: fp32, kernel: numba}
  input_block.norm2: {layout: nhwc, precision: fp32, kernel: numba}
  downsamples.0.norm1: {layout: nhwc, precision: fp32, kernel: numba}
  downsamples.0.norm2: {layout: nhwc, precision: fp32, kernel: numba}
  downsamples.1.norm1: {layout: nhwc, precision: fp32, kernel: numba}
  downsamples.1.norm2: {layout: nhwc, precision: fp32, kernel: numba}
  bottleneck.norm1: {layout: nhwc, precision: fp32, kernel: numba}
  bottleneck.norm2: {layout: nhwc, precision: fp32, kernel: numba}
  upsamples.0.transp_conv.conv: {layout: nhwc, precision: fp32}
  upsamples.0.conv_block.norm1: {layout: nhwc, precision: fp32, kernel: numba}
  upsamples.0.conv_block.norm2: {layout: nhwc, precision: fp32, kernel: numba}
  upsamples.1.transp_conv.conv: {layout: nhwc, precision: fp32}
  upsamples.1.conv_block.norm1: {layout: nhwc, precision: fp32, kernel: numba}
  upsamples.1.conv_block.norm2: {layout: nhwc, precision: fp32, kernel: numba}
  upsamples.2.transp_conv.conv: {layout: nhwc, precision: fp32}
  upsamples.2.conv_block.norm1: {layout: nhwc, precision: fp32, kernel: numba}
  upsamples.2.conv_block.norm2: {layout: nhwc, precision: fp32, kernel: numba}
  output_block.conv.conv: {layout: nhwc, precision: fp32}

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
  gain_over_stock: {value: 7.527, low: 5.759, high: 9.838}
  gain_over_best_uniform: {value: 1.12, low: 0.8064, high: 1.555}
  best_uniform: uniform nhwc fp32
  timings:
  - {name: stock, ms: {value: 6360.0, low: 6360.0, high: 6360.0}, samples: 0, abandoned: true}
  - {name: uniform nchw bf16, ms: {value: 6360.0, low: 6360.0, high: 6360.0}, samples: 0, abandoned: true}
  - {name: uniform nhwc bf16, ms: {value: 6278.0, low: 6278.0, high: 6278.0}, samples: 0, abandoned: true}
  - {name: uniform nchw fp32, ms: {value: 1030.0, low: 861.2, high: 1231.0}, samples: 3, peak_mb: 243.3}
  - {name: uniform nhwc fp32, ms: {value: 946.3, low: 744.3, high: 1203.0}, samples: 3, peak_mb: 243.3}
  - {name: recipe, ms: {value: 845.0, low: 629.8, high: 1134.0}, samples: 3, peak_mb: 219.11}
  budget_seconds: 60.0
  tuning_seconds: 56.5
  trials: 3
  conversions:
    recipe: 1
  alternatives:
    input_block.conv1.conv: {}
    input_block.norm1: {nchw fp32 stock: 14.4, nchw fp32 group_norm: 'inaccurate: input gradient is off by 6.1e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 stock: 13.6, nhwc fp32 group_norm: 'slow: about 35.1 ms, far behind the best choice', nhwc fp32 numba: 5.8, nhwc fp32 numba fused: 17.7, nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    input_block.conv2.conv: {}
    input_block.norm2: {nchw fp32 stock: 14.4, nchw fp32 group_norm: 'inaccurate: input gradient is off by 6.1e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 stock: 13.6, nhwc fp32 group_norm: 'slow: about 35.1 ms, far behind the best choice', nhwc fp32 numba: 5.8, nhwc fp32 numba fused: 17.7, nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    downsamples.0.conv1.conv: {}
    downsamples.0.norm1: {nchw fp32 group_norm: 'inaccurate: input gradient is off by 4.4e-05 at a mean of 100 deviations; the bound is 2.6e-05', nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    downsamples.0.conv2.conv: {}
    downsamples.0.norm2: {nchw fp32 group_norm: 'inaccurate: input gradient is off by 4.4e-05 at a mean of 100 deviations; the bound is 2.6e-05', nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    downsamples.1.conv1.conv: {}
    downsamples.1.norm1: {nchw fp32 group_norm: 'inaccurate: input gradient is off by 8.3e-06 at a mean of 1000 deviations; the bound is 6.4e-06', nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    downsamples.1.conv2.conv: {}
    downsamples.1.norm2: {nchw fp32 group_norm: 'inaccurate: input gradient is off by 8.3e-06 at a mean of 1000 deviations; the bound is 6.4e-06', nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    bottleneck.conv1.conv: {}
    bottleneck.norm1: {nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    bottleneck.conv2.conv: {}
    bottleneck.norm2: {nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    upsamples.0.transp_conv.conv: {}
    upsamples.0.conv_block.conv1.conv: {}
    upsamples.0.conv_block.norm1: {nchw fp32 group_norm: 'inaccurate: input gradient is off by 8.3e-06 at a mean of 1000 deviations; the bound is 6.4e-06', nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    upsamples.0.conv_block.conv2.conv: {}
    upsamples.0.conv_block.norm2: {nchw fp32 group_norm: 'inaccurate: input gradient is off by 8.3e-06 at a mean of 1000 deviations; the bound is 6.4e-06', nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    upsamples.1.transp_conv.conv: {}
    upsamples.1.conv_block.conv1.conv: {}
    upsamples.1.conv_block.norm1: {nchw fp32 group_norm: 'inaccurate: input gradient is off by 4.4e-05 at a mean of 100 deviations; the bound is 2.6e-05', nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    upsamples.1.conv_block.conv2.conv: {}
    upsamples.1.conv_block.norm2: {nchw fp32 group_norm: 'inaccurate: input gradient is off by 4.4e-05 at a mean of 100 deviations; the bound is 2.6e-05', nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    upsamples.2.transp_conv.conv: {nchw fp32 stock: 23.1, nhwc fp32 stock: 12.2, nchw bf16 stock: 'slow: about 284 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 300 ms, far behind the best choice'}
    upsamples.2.conv_block.conv1.conv: {nchw fp32 stock: 218.0, nhwc fp32 stock: 147.0, nchw bf16 stock: 'slow: about 1.97e+04 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 2.09e+04 ms, far behind the best choice'}
    upsamples.2.conv_block.norm1: {nchw fp32 stock: 14.4, nchw fp32 group_norm: 'inaccurate: input gradient is off by 6.1e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 stock: 13.6, nhwc fp32 group_norm: 'slow: about 35.1 ms, far behind the best choice', nhwc fp32 numba: 5.8, nhwc fp32 numba fused: 17.7, nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    upsamples.2.conv_block.conv2.conv: {}
    upsamples.2.conv_block.norm2: {nchw fp32 stock: 14.4, nchw fp32 group_norm: 'inaccurate: input gradient is off by 6.1e-05 at a mean of 100 deviations; the bound is 2.9e-05', nhwc fp32 stock: 13.6, nhwc fp32 group_norm: 'slow: about 35.1 ms, far behind the best choice', nhwc fp32 numba: 5.8, nhwc fp32 numba fused: 17.7, nchw bf16 stock: 'slow: so are the convolutions in bf16', nchw bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 group_norm: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    output_block.conv.conv: {nchw fp32 stock: 7.94, nhwc fp32 stock: 4.31, nchw bf16 stock: 'slow: about 35.4 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 55.8 ms, far behind the best choice'}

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
  - {module: '', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [2x1x48x48x48]}
  - {module: input_block, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [2x1x48x48x48], inner: true}
  - {module: upsamples.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: ['2x32x24x24x24, 2x16x48x48x48'], inner: true}
  - {module: output_block, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [2x16x48x48x48], inner: true}
  - {module: output_block.conv, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [2x16x48x48x48], inner: true}

# Shows that the file is whole.
end: true

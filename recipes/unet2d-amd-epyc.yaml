# An autotune recipe. `autotune show FILE` explains it.
format: 1
model: UNet2DModel
precision: bf16-mixed

# Yours to edit. A site is a norm with its convolution; delete its line to run it stock.
# layout: nchw or nhwc. precision: fp32, bf16 or fp16.
# Optional: kernel, fuse, norm_layout, norm_precision.
sites:
  down_blocks.0.resnets.0.norm1: {layout: nchw, precision: fp32}
  down_blocks.0.resnets.0.conv1: {layout: nchw, precision: fp32}
  down_blocks.0.resnets.0.norm2: {layout: nchw, precision: fp32}
  down_blocks.0.resnets.0.conv2: {layout: nchw, precision: fp32}
  down_blocks.1.resnets.0.norm1: {layout: nchw, precision: fp32}
  down_blocks.1.resnets.0.conv1: {layout: nchw, precision: fp32}
  down_blocks.1.resnets.0.norm2: {layout: nchw, precision: fp32}
  down_blocks.1.resnets.0.conv2: {layout: nchw, precision: fp32}
  down_blocks.1.resnets.0.conv_shortcut: {layout: nchw, precision: fp32}
  down_blocks.2.resnets.0.norm1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  down_blocks.2.resnets.0.conv1: {layout: nhwc, precision: fp32}
  down_blocks.2.resnets.0.norm2: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  down_blocks.2.resnets.0.conv2: {layout: nhwc, precision: fp32}
  mid_block.resnets.0.norm1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  mid_block.resnets.0.conv1: {layout: nhwc, precision: fp32}
  mid_block.resnets.0.norm2: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  mid_block.resnets.0.conv2: {layout: nhwc, precision: fp32}
  mid_block.attentions.0.group_norm: {layout: nchw, precision: fp32}
  mid_block.resnets.1.norm1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  mid_block.resnets.1.conv1: {layout: nhwc, precision: fp32}
  mid_block.resnets.1.norm2: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  mid_block.resnets.1.conv2: {layout: nhwc, precision: fp32}
  up_blocks.0.resnets.0.norm1: {layout: nhwc, precision: fp32, kernel: numba, fuse: true}
  up_blocks.0.resnets.0.conv1: {layout: nchw, precision: fp32}
  up_blocks.0.resnets.0.norm2: {layout: nchw, precision: fp32}
  up_blocks.0.resnets.0.conv2: {layout: nchw, precision: fp32}
  up_blocks.0.resnets.0.conv_shortcut: {layout: nchw, precision: fp32}
  up_blocks.0.resnets.1.norm1: {layout: nchw, precision: fp32}
  up_blocks.0.resnets.1.conv1: {layout: nchw, precision: fp32}
  up_blocks.0.resnets.1.norm2: {layout: nchw, precision: fp32}
  up_blocks.0.resnets.1.conv2: {layout: nchw, precision: fp32}
  up_blocks.0.resnets.1.conv_shortcut: {layout: nchw, precision: fp32}
  up_blocks.0.upsamplers.0.conv: {layout: nchw, precision: fp32}
  up_blocks.1.resnets.0.norm1: {layout: nchw, precision: fp32}
  up_blocks.1.resnets.0.conv1: {layout: nchw, precision: fp32}
  up_blocks.1.resnets.0.norm2: {layout: nchw, precision: fp32}
  up_blocks.1.resnets.0.conv2: {layout: nchw, precision: fp32}
  up_blocks.1.resnets.0.conv_shortcut: {layout: nchw, precision: fp32}
  up_blocks.1.resnets.1.norm1: {layout: nchw, precision: fp32}
  up_blocks.1.resnets.1.conv1: {layout: nchw, precision: fp32}
  up_blocks.1.resnets.1.norm2: {layout: nchw, precision: fp32}
  up_blocks.1.resnets.1.conv2: {layout: nchw, precision: fp32}
  up_blocks.1.resnets.1.conv_shortcut: {layout: nchw, precision: fp32}
  up_blocks.1.upsamplers.0.conv: {layout: nchw, precision: fp32}
  up_blocks.2.resnets.0.norm1: {layout: nchw, precision: fp32}
  up_blocks.2.resnets.0.conv1: {layout: nchw, precision: fp32}
  up_blocks.2.resnets.0.norm2: {layout: nchw, precision: fp32}
  up_blocks.2.resnets.0.conv2: {layout: nchw, precision: fp32}
  up_blocks.2.resnets.0.conv_shortcut: {layout: nchw, precision: fp32}
  up_blocks.2.resnets.1.norm1: {layout: nchw, precision: fp32}
  up_blocks.2.resnets.1.conv1: {layout: nchw, precision: fp32}
  up_blocks.2.resnets.1.norm2: {layout: nchw, precision: fp32}
  up_blocks.2.resnets.1.conv2: {layout: nchw, precision: fp32}
  up_blocks.2.resnets.1.conv_shortcut: {layout: nchw, precision: fp32}
  conv_norm_out: {layout: nchw, precision: fp32}
  conv_out: {layout: nchw, precision: fp32}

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
  gain_over_stock: {value: 3.205, low: 2.327, high: 4.416}
  gain_over_best_uniform: {value: 0.8884, low: 0.7995, high: 0.9872}
  best_uniform: uniform nchw fp32
  timings:
  - {name: stock, ms: {value: 2135.0, low: 2135.0, high: 2135.0}, samples: 0, abandoned: true}
  - {name: uniform nchw bf16, ms: {value: 2135.0, low: 2135.0, high: 2135.0}, samples: 0, abandoned: true}
  - {name: uniform nhwc bf16, ms: {value: 1074.0, low: 1074.0, high: 1074.0}, samples: 0, abandoned: true}
  - {name: uniform nchw fp32, ms: {value: 591.7, low: 548.4, high: 638.4}, samples: 6, peak_mb: 122.45}
  - {name: uniform nhwc fp32, ms: {value: 645.0, low: 575.7, high: 722.6}, samples: 6, peak_mb: 137.45}
  - {name: recipe, ms: {value: 666.1, low: 590.1, high: 751.8}, samples: 6, peak_mb: 124.95}
  budget_seconds: 60.0
  tuning_seconds: 57.8
  trials: 8
  conversions:
    recipe: 4
  alternatives:
    conv_in: {nchw fp32 stock: 1.96, nhwc fp32 stock: 2.03, nchw bf16 stock: 'slow: about 40.4 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 20.2 ms, far behind the best choice'}
    down_blocks.0.resnets.0.norm1: {nchw fp32 stock: 0.439, nhwc fp32 stock: 'slow: about 2.5 ms, far behind the best choice', nhwc fp32 numba: 0.505, nhwc fp32 numba fused: 0.798, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    down_blocks.0.resnets.0.conv1: {nchw fp32 stock: 18.8, nhwc fp32 stock: 21.9, nchw bf16 stock: 'slow: about 862 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 431 ms, far behind the best choice'}
    down_blocks.0.resnets.0.norm2: {nchw fp32 stock: 0.439, nhwc fp32 stock: 'slow: about 2.5 ms, far behind the best choice', nhwc fp32 numba: 0.505, nhwc fp32 numba fused: 0.798, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    down_blocks.0.resnets.0.conv2: {nchw fp32 stock: 18.8, nhwc fp32 stock: 21.9, nchw bf16 stock: 'slow: about 862 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 431 ms, far behind the best choice'}
    down_blocks.0.downsamplers.0.conv: {nchw fp32 stock: 8.28, nhwc fp32 stock: 7.75, nchw bf16 stock: 'slow: about 215 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 108 ms, far behind the best choice'}
    down_blocks.1.resnets.0.norm1: {nchw fp32 stock: 0.149, nhwc fp32 stock: 'inaccurate: output is off by 2.4e-03 at a mean of 100 deviations; the bound is 5.0e-05', nhwc fp32 numba: 0.204, nhwc fp32 numba fused: 0.29, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    down_blocks.1.resnets.0.conv1: {nchw fp32 stock: 9.67, nhwc fp32 stock: 9.44, nchw bf16 stock: 'slow: about 431 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 215 ms, far behind the best choice'}
    down_blocks.1.resnets.0.norm2: {nchw fp32 stock: 0.222, nhwc fp32 stock: 'inaccurate: output is off by 1.5e-03 at a mean of 100 deviations; the bound is 5.5e-05', nhwc fp32 numba: 0.274, nhwc fp32 numba fused: 0.474, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    down_blocks.1.resnets.0.conv2: {nchw fp32 stock: 17.6, nhwc fp32 stock: 17.8, nchw bf16 stock: 'slow: about 862 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 431 ms, far behind the best choice'}
    down_blocks.1.resnets.0.conv_shortcut: {nchw fp32 stock: 2.37, nhwc fp32 stock: 2.11, nchw bf16 stock: 'slow: about 34 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 32.1 ms, far behind the best choice'}
    down_blocks.1.downsamplers.0.conv: {nchw fp32 stock: 8.28, nhwc fp32 stock: 7.0, nchw bf16 stock: 'slow: about 215 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 108 ms, far behind the best choice'}
    down_blocks.2.resnets.0.norm1: {nchw fp32 stock: 0.101, nhwc fp32 stock: 'inaccurate: output is off by 8.5e-04 at a mean of 100 deviations; the bound is 4.4e-05', nhwc fp32 numba: 0.17, nhwc fp32 numba fused: 0.221, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    down_blocks.2.resnets.0.conv1: {nchw fp32 stock: 6.49, nhwc fp32 stock: 6.44, nchw bf16 stock: 'slow: about 215 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 108 ms, far behind the best choice'}
    down_blocks.2.resnets.0.norm2: {nchw fp32 stock: 0.101, nhwc fp32 stock: 'inaccurate: output is off by 8.5e-04 at a mean of 100 deviations; the bound is 4.4e-05', nhwc fp32 numba: 0.17, nhwc fp32 numba fused: 0.221, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    down_blocks.2.resnets.0.conv2: {nchw fp32 stock: 6.49, nhwc fp32 stock: 6.44, nchw bf16 stock: 'slow: about 215 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 108 ms, far behind the best choice'}
    mid_block.resnets.0.norm1: {nchw fp32 stock: 0.101, nhwc fp32 stock: 'inaccurate: output is off by 8.5e-04 at a mean of 100 deviations; the bound is 4.4e-05', nhwc fp32 numba: 0.17, nhwc fp32 numba fused: 0.221, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    mid_block.resnets.0.conv1: {nchw fp32 stock: 6.49, nhwc fp32 stock: 6.44, nchw bf16 stock: 'slow: about 215 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 108 ms, far behind the best choice'}
    mid_block.resnets.0.norm2: {nchw fp32 stock: 0.101, nhwc fp32 stock: 'inaccurate: output is off by 8.5e-04 at a mean of 100 deviations; the bound is 4.4e-05', nhwc fp32 numba: 0.17, nhwc fp32 numba fused: 0.221, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    mid_block.resnets.0.conv2: {nchw fp32 stock: 6.49, nhwc fp32 stock: 6.44, nchw bf16 stock: 'slow: about 215 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 108 ms, far behind the best choice'}
    mid_block.attentions.0.group_norm: {nchw fp32 stock: 0.107, nchw bf16 stock: 'slow: so are the convolutions in bf16'}
    mid_block.resnets.1.norm1: {nchw fp32 stock: 0.107, nhwc fp32 stock: 'inaccurate: output is off by 8.5e-04 at a mean of 100 deviations; the bound is 4.4e-05', nhwc fp32 numba: 0.181, nhwc fp32 numba fused: 0.221, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    mid_block.resnets.1.conv1: {nchw fp32 stock: 6.61, nhwc fp32 stock: 6.5, nchw bf16 stock: 'slow: about 215 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 108 ms, far behind the best choice'}
    mid_block.resnets.1.norm2: {nchw fp32 stock: 0.107, nhwc fp32 stock: 'inaccurate: output is off by 8.5e-04 at a mean of 100 deviations; the bound is 4.4e-05', nhwc fp32 numba: 0.181, nhwc fp32 numba fused: 0.221, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    mid_block.resnets.1.conv2: {nchw fp32 stock: 6.61, nhwc fp32 stock: 6.5, nchw bf16 stock: 'slow: about 215 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 108 ms, far behind the best choice'}
    up_blocks.0.resnets.0.norm1: {nchw fp32 stock: 0.155, nhwc fp32 stock: 'inaccurate: output is off by 7.7e-04 at a mean of 100 deviations; the bound is 6.1e-05', nhwc fp32 numba: 0.242, nhwc fp32 numba fused: 0.338, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    up_blocks.0.resnets.0.conv1: {nchw fp32 stock: 10.3, nhwc fp32 stock: 10.8, nchw bf16 stock: 'slow: about 431 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 215 ms, far behind the best choice'}
    up_blocks.0.resnets.0.norm2: {nchw fp32 stock: 0.101, nhwc fp32 stock: 'inaccurate: output is off by 8.5e-04 at a mean of 100 deviations; the bound is 4.4e-05', nhwc fp32 numba: 0.17, nhwc fp32 numba fused: 0.221, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    up_blocks.0.resnets.0.conv2: {nchw fp32 stock: 6.49, nhwc fp32 stock: 6.44, nchw bf16 stock: 'slow: about 215 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 108 ms, far behind the best choice'}
    up_blocks.0.resnets.0.conv_shortcut: {nchw fp32 stock: 2.27, nhwc fp32 stock: 2.53, nchw bf16 stock: 'slow: about 34 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 32.1 ms, far behind the best choice'}
    up_blocks.0.resnets.1.norm1: {nchw fp32 stock: 0.155, nhwc fp32 stock: 'inaccurate: output is off by 7.7e-04 at a mean of 100 deviations; the bound is 6.1e-05', nhwc fp32 numba: 0.242, nhwc fp32 numba fused: 0.338, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    up_blocks.0.resnets.1.conv1: {nchw fp32 stock: 10.3, nhwc fp32 stock: 10.8, nchw bf16 stock: 'slow: about 431 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 215 ms, far behind the best choice'}
    up_blocks.0.resnets.1.norm2: {nchw fp32 stock: 0.101, nhwc fp32 stock: 'inaccurate: output is off by 8.5e-04 at a mean of 100 deviations; the bound is 4.4e-05', nhwc fp32 numba: 0.17, nhwc fp32 numba fused: 0.221, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    up_blocks.0.resnets.1.conv2: {nchw fp32 stock: 6.49, nhwc fp32 stock: 6.44, nchw bf16 stock: 'slow: about 215 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 108 ms, far behind the best choice'}
    up_blocks.0.resnets.1.conv_shortcut: {nchw fp32 stock: 2.27, nhwc fp32 stock: 2.53, nchw bf16 stock: 'slow: about 34 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 32.1 ms, far behind the best choice'}
    up_blocks.0.upsamplers.0.conv: {nchw fp32 stock: 17.6, nhwc fp32 stock: 17.8, nchw bf16 stock: 'slow: about 862 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 431 ms, far behind the best choice'}
    up_blocks.1.resnets.0.norm1: {nchw fp32 stock: 0.385, nhwc fp32 stock: 'inaccurate: output is off by 2.4e-03 at a mean of 100 deviations; the bound is 6.2e-05', nhwc fp32 numba: 0.478, nhwc fp32 numba fused: 0.835, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    up_blocks.1.resnets.0.conv1: {nchw fp32 stock: 32.5, nhwc fp32 stock: 32.0, nchw bf16 stock: 'slow: about 1.72e+03 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 1.15e+03 ms, far behind the best choice'}
    up_blocks.1.resnets.0.norm2: {nchw fp32 stock: 0.222, nhwc fp32 stock: 'inaccurate: output is off by 1.5e-03 at a mean of 100 deviations; the bound is 5.5e-05', nhwc fp32 numba: 0.274, nhwc fp32 numba fused: 0.474, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    up_blocks.1.resnets.0.conv2: {nchw fp32 stock: 17.6, nhwc fp32 stock: 17.8, nchw bf16 stock: 'slow: about 862 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 431 ms, far behind the best choice'}
    up_blocks.1.resnets.0.conv_shortcut: {nchw fp32 stock: 5.95, nhwc fp32 stock: 6.48, nchw bf16 stock: 'slow: about 140 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 143 ms, far behind the best choice'}
    up_blocks.1.resnets.1.norm1: {nchw fp32 stock: 0.308, nhwc fp32 stock: 'inaccurate: output is off by 1.3e-03 at a mean of 100 deviations; the bound is 5.1e-05', nhwc fp32 numba: 0.404, nhwc fp32 numba fused: 0.673, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    up_blocks.1.resnets.1.conv1: {nchw fp32 stock: 27.8, nhwc fp32 stock: 27.7, nchw bf16 stock: 'slow: about 1.29e+03 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 646 ms, far behind the best choice'}
    up_blocks.1.resnets.1.norm2: {nchw fp32 stock: 0.222, nhwc fp32 stock: 'inaccurate: output is off by 1.5e-03 at a mean of 100 deviations; the bound is 5.5e-05', nhwc fp32 numba: 0.274, nhwc fp32 numba fused: 0.474, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    up_blocks.1.resnets.1.conv2: {nchw fp32 stock: 17.6, nhwc fp32 stock: 17.8, nchw bf16 stock: 'slow: about 862 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 431 ms, far behind the best choice'}
    up_blocks.1.resnets.1.conv_shortcut: {nchw fp32 stock: 5.08, nhwc fp32 stock: 5.06, nchw bf16 stock: 'slow: about 102 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 96.3 ms, far behind the best choice'}
    up_blocks.1.upsamplers.0.conv: {nchw fp32 stock: 74.8, nhwc fp32 stock: 72.6, nchw bf16 stock: 'slow: about 3.19e+03 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 1.72e+03 ms, far behind the best choice'}
    up_blocks.2.resnets.0.norm1: {nchw fp32 stock: 1.73, nhwc fp32 stock: 'inaccurate: output is off by 2.2e-03 at a mean of 100 deviations; the bound is 4.8e-05', nhwc fp32 numba: 1.43, nhwc fp32 numba fused: 2.75, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    up_blocks.2.resnets.0.conv1: {nchw fp32 stock: 52.4, nhwc fp32 stock: 55.8, nchw bf16 stock: 'slow: about 2.63e+03 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 1.28e+03 ms, far behind the best choice'}
    up_blocks.2.resnets.0.norm2: {nchw fp32 stock: 0.439, nhwc fp32 stock: 'slow: about 2.5 ms, far behind the best choice', nhwc fp32 numba: 0.505, nhwc fp32 numba fused: 0.798, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    up_blocks.2.resnets.0.conv2: {nchw fp32 stock: 18.8, nhwc fp32 stock: 21.9, nchw bf16 stock: 'slow: about 862 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 431 ms, far behind the best choice'}
    up_blocks.2.resnets.0.conv_shortcut: {nchw fp32 stock: 8.95, nhwc fp32 stock: 8.46, nchw bf16 stock: 'slow: about 204 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 180 ms, far behind the best choice'}
    up_blocks.2.resnets.1.norm1: {nchw fp32 stock: 0.84, nhwc fp32 stock: 'inaccurate: output is off by 3.2e-03 at a mean of 100 deviations; the bound is 5.0e-05', nhwc fp32 numba: 0.887, nhwc fp32 numba fused: 1.6, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    up_blocks.2.resnets.1.conv1: {nchw fp32 stock: 37.7, nhwc fp32 stock: 41.9, nchw bf16 stock: 'slow: about 1.72e+03 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 861 ms, far behind the best choice'}
    up_blocks.2.resnets.1.norm2: {nchw fp32 stock: 0.439, nhwc fp32 stock: 'slow: about 2.5 ms, far behind the best choice', nhwc fp32 numba: 0.505, nhwc fp32 numba fused: 0.798, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    up_blocks.2.resnets.1.conv2: {nchw fp32 stock: 18.8, nhwc fp32 stock: 21.9, nchw bf16 stock: 'slow: about 862 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 431 ms, far behind the best choice'}
    up_blocks.2.resnets.1.conv_shortcut: {nchw fp32 stock: 6.74, nhwc fp32 stock: 5.69, nchw bf16 stock: 'slow: about 136 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 128 ms, far behind the best choice'}
    conv_norm_out: {nchw fp32 stock: 0.439, nhwc fp32 stock: 'slow: about 2.5 ms, far behind the best choice', nhwc fp32 numba: 0.505, nhwc fp32 numba fused: 0.798, nchw bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 stock: 'slow: so are the convolutions in bf16', nhwc bf16 numba: 'slow: so are the convolutions in bf16', nhwc bf16 numba fused: 'slow: so are the convolutions in bf16'}
    conv_out: {nchw fp32 stock: 4.9, nhwc fp32 stock: 4.61, nchw bf16 stock: 'slow: about 40.4 ms, far behind the best choice', nhwc bf16 stock: 'slow: about 20.2 ms, far behind the best choice'}

# What was seen of the model. Not for editing.
trace:
  layers:
    conv_in: {site: down_blocks.0.resnets.0.norm1, kind: conv, signature: '3 to 64, 3x3', shapes: [8x3x32x32], training: true, autocast: bf16, takes: nchw fp32, runs: nchw bf16, gives: nchw bf16, reads: 0, writes: 1}
    down_blocks.0.resnets.0.norm1: {site: down_blocks.0.resnets.0.norm1, kind: group, signature: 64 channels in 32 groups, shapes: [8x64x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 1, writes: 2, conv: conv_in, activation: silu}
    down_blocks.0.resnets.0.conv1: {site: down_blocks.0.resnets.0.conv1, kind: conv, signature: '64 to 64, 3x3', shapes: [8x64x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 2, writes: 3}
    down_blocks.0.resnets.0.norm2: {site: down_blocks.0.resnets.0.norm2, kind: group, signature: 64 channels in 32 groups, shapes: [8x64x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 3, writes: 4, activation: silu}
    down_blocks.0.resnets.0.conv2: {site: down_blocks.0.resnets.0.conv2, kind: conv, signature: '64 to 64, 3x3', shapes: [8x64x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 4, writes: 1}
    down_blocks.0.downsamplers.0.conv: {site: down_blocks.1.resnets.0.norm1, kind: conv, signature: '64 to 64, 3x3', shapes: [8x64x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 1, writes: 5}
    down_blocks.1.resnets.0.norm1: {site: down_blocks.1.resnets.0.norm1, kind: group, signature: 64 channels in 32 groups, shapes: [8x64x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 5, writes: 6, conv: down_blocks.0.downsamplers.0.conv, activation: silu}
    down_blocks.1.resnets.0.conv1: {site: down_blocks.1.resnets.0.conv1, kind: conv, signature: '64 to 128, 3x3', shapes: [8x64x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 6, writes: 7}
    down_blocks.1.resnets.0.norm2: {site: down_blocks.1.resnets.0.norm2, kind: group, signature: 128 channels in 32 groups, shapes: [8x128x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 7, writes: 8, activation: silu}
    down_blocks.1.resnets.0.conv2: {site: down_blocks.1.resnets.0.conv2, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 8, writes: 9}
    down_blocks.1.resnets.0.conv_shortcut: {site: down_blocks.1.resnets.0.conv_shortcut, kind: conv, signature: '64 to 128, 1x1', shapes: [8x64x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 5, writes: 9}
    down_blocks.1.downsamplers.0.conv: {site: down_blocks.2.resnets.0.norm1, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 9, writes: 10}
    down_blocks.2.resnets.0.norm1: {site: down_blocks.2.resnets.0.norm1, kind: group, signature: 128 channels in 32 groups, shapes: [8x128x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 10, writes: 11, conv: down_blocks.1.downsamplers.0.conv, activation: silu}
    down_blocks.2.resnets.0.conv1: {site: down_blocks.2.resnets.0.conv1, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 11, writes: 12}
    down_blocks.2.resnets.0.norm2: {site: down_blocks.2.resnets.0.norm2, kind: group, signature: 128 channels in 32 groups, shapes: [8x128x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 12, writes: 13, activation: silu}
    down_blocks.2.resnets.0.conv2: {site: down_blocks.2.resnets.0.conv2, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 13, writes: 10}
    mid_block.resnets.0.norm1: {site: mid_block.resnets.0.norm1, kind: group, signature: 128 channels in 32 groups, shapes: [8x128x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 10, writes: 14, activation: silu}
    mid_block.resnets.0.conv1: {site: mid_block.resnets.0.conv1, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 14, writes: 15}
    mid_block.resnets.0.norm2: {site: mid_block.resnets.0.norm2, kind: group, signature: 128 channels in 32 groups, shapes: [8x128x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 15, writes: 16, activation: silu}
    mid_block.resnets.0.conv2: {site: mid_block.resnets.0.conv2, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 16, writes: 10}
    mid_block.attentions.0.group_norm: {site: mid_block.attentions.0.group_norm, kind: group, signature: 128 channels in 32 groups, shapes: [8x128x64], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 10, writes: 17}
    mid_block.resnets.1.norm1: {site: mid_block.resnets.1.norm1, kind: group, signature: 128 channels in 32 groups, shapes: [8x128x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 10, writes: 18, activation: silu}
    mid_block.resnets.1.conv1: {site: mid_block.resnets.1.conv1, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 18, writes: 19}
    mid_block.resnets.1.norm2: {site: mid_block.resnets.1.norm2, kind: group, signature: 128 channels in 32 groups, shapes: [8x128x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 19, writes: 20, activation: silu}
    mid_block.resnets.1.conv2: {site: mid_block.resnets.1.conv2, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x8x8], training: true, autocast: bf16, takes: nhwc bf16, runs: nhwc bf16, gives: nhwc bf16, reads: 20, writes: 10}
    up_blocks.0.resnets.0.norm1: {site: up_blocks.0.resnets.0.norm1, kind: group, signature: 256 channels in 32 groups, shapes: [8x256x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 10, writes: 21, activation: silu}
    up_blocks.0.resnets.0.conv1: {site: up_blocks.0.resnets.0.conv1, kind: conv, signature: '256 to 128, 3x3', shapes: [8x256x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 21, writes: 22}
    up_blocks.0.resnets.0.norm2: {site: up_blocks.0.resnets.0.norm2, kind: group, signature: 128 channels in 32 groups, shapes: [8x128x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 22, writes: 23, activation: silu}
    up_blocks.0.resnets.0.conv2: {site: up_blocks.0.resnets.0.conv2, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 23, writes: 10}
    up_blocks.0.resnets.0.conv_shortcut: {site: up_blocks.0.resnets.0.conv_shortcut, kind: conv, signature: '256 to 128, 1x1', shapes: [8x256x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 10, writes: 10}
    up_blocks.0.resnets.1.norm1: {site: up_blocks.0.resnets.1.norm1, kind: group, signature: 256 channels in 32 groups, shapes: [8x256x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 10, writes: 24, activation: silu}
    up_blocks.0.resnets.1.conv1: {site: up_blocks.0.resnets.1.conv1, kind: conv, signature: '256 to 128, 3x3', shapes: [8x256x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 24, writes: 25}
    up_blocks.0.resnets.1.norm2: {site: up_blocks.0.resnets.1.norm2, kind: group, signature: 128 channels in 32 groups, shapes: [8x128x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 25, writes: 26, activation: silu}
    up_blocks.0.resnets.1.conv2: {site: up_blocks.0.resnets.1.conv2, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 26, writes: 27}
    up_blocks.0.resnets.1.conv_shortcut: {site: up_blocks.0.resnets.1.conv_shortcut, kind: conv, signature: '256 to 128, 1x1', shapes: [8x256x8x8], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 10, writes: 27}
    up_blocks.0.upsamplers.0.conv: {site: up_blocks.0.upsamplers.0.conv, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 27, writes: 9}
    up_blocks.1.resnets.0.norm1: {site: up_blocks.1.resnets.0.norm1, kind: group, signature: 256 channels in 32 groups, shapes: [8x256x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 9, writes: 28, activation: silu}
    up_blocks.1.resnets.0.conv1: {site: up_blocks.1.resnets.0.conv1, kind: conv, signature: '256 to 128, 3x3', shapes: [8x256x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 28, writes: 29}
    up_blocks.1.resnets.0.norm2: {site: up_blocks.1.resnets.0.norm2, kind: group, signature: 128 channels in 32 groups, shapes: [8x128x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 29, writes: 30, activation: silu}
    up_blocks.1.resnets.0.conv2: {site: up_blocks.1.resnets.0.conv2, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 30, writes: 5}
    up_blocks.1.resnets.0.conv_shortcut: {site: up_blocks.1.resnets.0.conv_shortcut, kind: conv, signature: '256 to 128, 1x1', shapes: [8x256x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 9, writes: 5}
    up_blocks.1.resnets.1.norm1: {site: up_blocks.1.resnets.1.norm1, kind: group, signature: 192 channels in 32 groups, shapes: [8x192x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 5, writes: 31, activation: silu}
    up_blocks.1.resnets.1.conv1: {site: up_blocks.1.resnets.1.conv1, kind: conv, signature: '192 to 128, 3x3', shapes: [8x192x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 31, writes: 32}
    up_blocks.1.resnets.1.norm2: {site: up_blocks.1.resnets.1.norm2, kind: group, signature: 128 channels in 32 groups, shapes: [8x128x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 32, writes: 33, activation: silu}
    up_blocks.1.resnets.1.conv2: {site: up_blocks.1.resnets.1.conv2, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 33, writes: 34}
    up_blocks.1.resnets.1.conv_shortcut: {site: up_blocks.1.resnets.1.conv_shortcut, kind: conv, signature: '192 to 128, 1x1', shapes: [8x192x16x16], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 5, writes: 34}
    up_blocks.1.upsamplers.0.conv: {site: up_blocks.1.upsamplers.0.conv, kind: conv, signature: '128 to 128, 3x3', shapes: [8x128x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 34, writes: 1}
    up_blocks.2.resnets.0.norm1: {site: up_blocks.2.resnets.0.norm1, kind: group, signature: 192 channels in 32 groups, shapes: [8x192x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 1, writes: 35, activation: silu}
    up_blocks.2.resnets.0.conv1: {site: up_blocks.2.resnets.0.conv1, kind: conv, signature: '192 to 64, 3x3', shapes: [8x192x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 35, writes: 36}
    up_blocks.2.resnets.0.norm2: {site: up_blocks.2.resnets.0.norm2, kind: group, signature: 64 channels in 32 groups, shapes: [8x64x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 36, writes: 37, activation: silu}
    up_blocks.2.resnets.0.conv2: {site: up_blocks.2.resnets.0.conv2, kind: conv, signature: '64 to 64, 3x3', shapes: [8x64x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 37, writes: 1}
    up_blocks.2.resnets.0.conv_shortcut: {site: up_blocks.2.resnets.0.conv_shortcut, kind: conv, signature: '192 to 64, 1x1', shapes: [8x192x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 1, writes: 1}
    up_blocks.2.resnets.1.norm1: {site: up_blocks.2.resnets.1.norm1, kind: group, signature: 128 channels in 32 groups, shapes: [8x128x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 1, writes: 38, activation: silu}
    up_blocks.2.resnets.1.conv1: {site: up_blocks.2.resnets.1.conv1, kind: conv, signature: '128 to 64, 3x3', shapes: [8x128x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 38, writes: 39}
    up_blocks.2.resnets.1.norm2: {site: up_blocks.2.resnets.1.norm2, kind: group, signature: 64 channels in 32 groups, shapes: [8x64x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 39, writes: 40, activation: silu}
    up_blocks.2.resnets.1.conv2: {site: up_blocks.2.resnets.1.conv2, kind: conv, signature: '64 to 64, 3x3', shapes: [8x64x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 40, writes: 41}
    up_blocks.2.resnets.1.conv_shortcut: {site: up_blocks.2.resnets.1.conv_shortcut, kind: conv, signature: '128 to 64, 1x1', shapes: [8x128x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 1, writes: 41}
    conv_norm_out: {site: conv_norm_out, kind: group, signature: 64 channels in 32 groups, shapes: [8x64x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 41, writes: 42, activation: silu}
    conv_out: {site: conv_out, kind: conv, signature: '64 to 3, 3x3', shapes: [8x64x32x32], training: true, autocast: bf16, takes: nchw bf16, runs: nchw bf16, gives: nchw bf16, reads: 42, writes: 43}
  networks:
  - {module: '', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: ['8x3x32x32, 8']}
  - {module: down_blocks.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16, nchw bf16, nchw bf16], weights: fp32, inputs: ['8x64x32x32, 8x256'], inner: true}
  - {module: down_blocks.0.resnets.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: ['8x64x32x32, 8x256'], inner: true}
  - {module: down_blocks.0.downsamplers.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [8x64x32x32], inner: true}
  - {module: down_blocks.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16, nchw bf16, nchw bf16], weights: fp32, inputs: ['8x64x16x16, 8x256'], inner: true}
  - {module: down_blocks.1.resnets.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: ['8x64x16x16, 8x256'], inner: true}
  - {module: down_blocks.1.downsamplers.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [8x128x16x16], inner: true}
  - {module: down_blocks.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16, nchw bf16], weights: fp32, inputs: ['8x128x8x8, 8x256'], inner: true}
  - {module: down_blocks.2.resnets.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: ['8x128x8x8, 8x256'], inner: true}
  - {module: mid_block, training: true, autocast: bf16, layout: nhwc, returns: [nhwc bf16], weights: fp32, inputs: ['8x128x8x8, 8x256'], inner: true}
  - {module: mid_block.resnets.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: ['8x128x8x8, 8x256'], inner: true}
  - {module: mid_block.attentions.0, training: true, autocast: bf16, layout: nhwc, returns: [nhwc bf16], weights: fp32, inputs: ['8x128x8x8, 8x256'], inner: true}
  - {module: mid_block.resnets.1, training: true, autocast: bf16, layout: nhwc, returns: [nhwc bf16], weights: fp32, inputs: ['8x128x8x8, 8x256'], inner: true}
  - {module: up_blocks.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: ['8x128x8x8, 8x128x8x8, 8x128x8x8, 8x256'], inner: true}
  - {module: up_blocks.0.resnets.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: ['8x256x8x8, 8x256'], inner: true}
  - {module: up_blocks.0.resnets.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: ['8x256x8x8, 8x256'], inner: true}
  - {module: up_blocks.0.upsamplers.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [8x128x8x8], inner: true}
  - {module: up_blocks.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: ['8x128x16x16, 8x64x16x16, 8x128x16x16, 8x256'], inner: true}
  - {module: up_blocks.1.resnets.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: ['8x256x16x16, 8x256'], inner: true}
  - {module: up_blocks.1.resnets.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: ['8x192x16x16, 8x256'], inner: true}
  - {module: up_blocks.1.upsamplers.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: [8x128x16x16], inner: true}
  - {module: up_blocks.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: ['8x128x32x32, 8x64x32x32, 8x64x32x32, 8x256'], inner: true}
  - {module: up_blocks.2.resnets.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: ['8x192x32x32, 8x256'], inner: true}
  - {module: up_blocks.2.resnets.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], weights: fp32, inputs: ['8x128x32x32, 8x256'], inner: true}

# Shows that the file is whole.
end: true

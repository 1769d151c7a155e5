# An autotune recipe. `autotune show FILE` explains it.
format: 1
model: UNet2DModel
precision: bf16-mixed

# Yours to edit. A site is a norm with its convolution; delete its line to run it stock.
# layout: nchw or nhwc. precision: fp32, bf16 or fp16.
# Optional: kernel, conv_kernel, fuse, norm_layout, norm_precision.
sites:
  down_blocks.0.resnets.0.norm1: {layout: nchw, precision: bf16}
  down_blocks.0.resnets.0.conv1: {layout: nchw, precision: bf16}
  down_blocks.0.resnets.0.norm2: {layout: nchw, precision: bf16}
  down_blocks.0.resnets.0.conv2: {layout: nchw, precision: bf16}
  down_blocks.1.resnets.0.norm1: {layout: nchw, precision: bf16}
  down_blocks.1.resnets.0.conv1: {layout: nchw, precision: bf16}
  down_blocks.1.resnets.0.norm2: {layout: nchw, precision: bf16}
  down_blocks.1.resnets.0.conv2: {layout: nchw, precision: bf16}
  down_blocks.1.resnets.0.conv_shortcut: {layout: nchw, precision: bf16}
  down_blocks.2.resnets.0.norm1: {layout: nchw, precision: bf16}
  down_blocks.2.resnets.0.conv1: {layout: nchw, precision: bf16}
  down_blocks.2.resnets.0.norm2: {layout: nchw, precision: bf16}
  down_blocks.2.resnets.0.conv2: {layout: nchw, precision: bf16}
  mid_block.resnets.0.norm1: {layout: nchw, precision: bf16}
  mid_block.resnets.0.conv1: {layout: nchw, precision: bf16}
  mid_block.resnets.0.norm2: {layout: nchw, precision: bf16}
  mid_block.resnets.0.conv2: {layout: nchw, precision: bf16}
  mid_block.attentions.0.group_norm: {layout: nchw, precision: bf16}
  mid_block.resnets.1.norm1: {layout: nhwc, precision: bf16}
  mid_block.resnets.1.conv1: {layout: nhwc, precision: bf16}
  mid_block.resnets.1.norm2: {layout: nhwc, precision: bf16}
  mid_block.resnets.1.conv2: {layout: nhwc, precision: bf16}
  up_blocks.0.resnets.0.norm1: {layout: nchw, precision: bf16}
  up_blocks.0.resnets.0.conv1: {layout: nchw, precision: bf16}
  up_blocks.0.resnets.0.norm2: {layout: nchw, precision: bf16}
  up_blocks.0.resnets.0.conv2: {layout: nchw, precision: bf16}
  up_blocks.0.resnets.0.conv_shortcut: {layout: nchw, precision: bf16}
  up_blocks.0.resnets.1.norm1: {layout: nchw, precision: bf16}
  up_blocks.0.resnets.1.conv1: {layout: nchw, precision: bf16}
  up_blocks.0.resnets.1.norm2: {layout: nchw, precision: bf16}
  up_blocks.0.resnets.1.conv2: {layout: nchw, precision: bf16}
  up_blocks.0.resnets.1.conv_shortcut: {layout: nchw, precision: bf16}
  up_blocks.0.upsamplers.0.conv: {layout: nchw, precision: bf16}
  up_blocks.1.resnets.0.norm1: {layout: nchw, precision: bf16}
  up_blocks.1.resnets.0.conv1: {layout: nchw, precision: bf16}
  up_blocks.1.resnets.0.norm2: {layout: nchw, precision: bf16}
  up_blocks.1.resnets.0.conv2: {layout: nchw, precision: bf16}
  up_blocks.1.resnets.0.conv_shortcut: {layout: nchw, precision: bf16}
  up_blocks.1.resnets.1.norm1: {layout: nchw, precision: bf16}
  up_blocks.1.resnets.1.conv1: {layout: nchw, precision: bf16}
  up_blocks.1.resnets.1.norm2: {layout: nchw, precision: bf16}
  up_blocks.1.resnets.1.conv2: {layout: nchw, precision: bf16}
  up_blocks.1.resnets.1.conv_shortcut: {layout: nchw, precision: bf16}
  up_blocks.1.upsamplers.0.conv: {layout: nchw, precision: bf16}
  up_blocks.2.resnets.0.norm1: {layout: nchw, precision: bf16}
  up_blocks.2.resnets.0.conv1: {layout: nchw, precision: bf16}
  up_blocks.2.resnets.0.norm2: {layout: nchw, precision: bf16}
  up_blocks.2.resnets.0.conv2: {layout: nchw, precision: bf16}
  up_blocks.2.resnets.0.conv_shortcut: {layout: nchw, precision: bf16}
  up_blocks.2.resnets.1.norm1: {layout: nchw, precision: bf16}
  up_blocks.2.resnets.1.conv1: {layout: nchw, precision: bf16}
  up_blocks.2.resnets.1.norm2: {layout: nchw, precision: bf16}
  up_blocks.2.resnets.1.conv2: {layout: nchw, precision: bf16}
  up_blocks.2.resnets.1.conv_shortcut: {layout: nchw, precision: bf16}
  conv_norm_out: {layout: nchw, precision: bf16}
  conv_out: {layout: nchw, precision: bf16}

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
  status: no gain
  best_uniform: uniform nchw bf16
  timings:
  - {name: stock, ms: {value: 241.4, low: 237.8, high: 245.1}, samples: 14, peak_mb: 77.51}
  - {name: uniform nchw bf16, ms: {value: 241.4, low: 237.8, high: 245.1}, samples: 14, peak_mb: 77.51}
  - {name: uniform nhwc bf16, ms: {value: 279.3, low: 271.8, high: 286.9}, samples: 13, peak_mb: 85.01}
  - {name: uniform nchw fp32, ms: {value: 353.2, low: 251.4, high: 496.2}, samples: 2, peak_mb: 122.45}
  - {name: uniform nhwc fp32, ms: {value: 351.6, low: 306.1, high: 403.9}, samples: 2, peak_mb: 137.45}
  budget_seconds: 60.0
  tuning_seconds: 54.5
  trials: 20
  conversions:
    stock: 0
  notes:
  - The best plan measured 1.00x of stock's speed (0.97 to 1.02), which is no proven gain.
  alternatives:
    conv_in: {nchw fp32 stock: 0.567, nhwc fp32 stock: 0.535, nchw bf16 stock: 0.593, nhwc bf16 stock: 0.531}
    down_blocks.0.resnets.0.norm1: {nchw fp32 stock: 0.195, nhwc fp32 stock: 'inaccurate: output is off by 4.8e-03 at a mean of 100 deviations; the bound is 4.9e-05', nhwc fp32 numba: 0.29, nhwc fp32 numba fused: 0.345, nchw bf16 stock: 0.242, nhwc bf16 stock: 'slow: about 3.49 ms, far behind the best choice', nhwc bf16 numba: 0.262, nhwc bf16 numba fused: 0.37}
    down_blocks.0.resnets.0.conv1: {nchw fp32 stock: 9.73, nhwc fp32 stock: 9.56, nchw bf16 stock: 5.25, nhwc bf16 stock: 4.91}
    down_blocks.0.resnets.0.norm2: {nchw fp32 stock: 0.195, nhwc fp32 stock: 'inaccurate: output is off by 4.8e-03 at a mean of 100 deviations; the bound is 4.9e-05', nhwc fp32 numba: 0.29, nhwc fp32 numba fused: 0.345, nchw bf16 stock: 0.242, nhwc bf16 stock: 'slow: about 3.49 ms, far behind the best choice', nhwc bf16 numba: 0.262, nhwc bf16 numba fused: 0.37}
    down_blocks.0.resnets.0.conv2: {nchw fp32 stock: 9.73, nhwc fp32 stock: 9.56, nchw bf16 stock: 5.25, nhwc bf16 stock: 4.91}
    down_blocks.0.downsamplers.0.conv: {nchw fp32 stock: 4.25, nhwc fp32 stock: 3.7, nchw bf16 stock: 2.7, nhwc bf16 stock: 1.89}
    down_blocks.1.resnets.0.norm1: {nchw fp32 stock: 0.0851, nhwc fp32 stock: 'inaccurate: output is off by 2.4e-03 at a mean of 100 deviations; the bound is 4.4e-05', nhwc fp32 numba: 0.155, nhwc fp32 numba fused: 0.153, nchw bf16 stock: 0.0956, nhwc bf16 stock: 'slow: about 0.535 ms, far behind the best choice', nhwc bf16 numba: 0.144, nhwc bf16 numba fused: 0.16}
    down_blocks.1.resnets.0.conv1: {nchw fp32 stock: 5.05, nhwc fp32 stock: 4.42, nchw bf16 stock: 2.76, nhwc bf16 stock: 2.62}
    down_blocks.1.resnets.0.norm2: {nchw fp32 stock: 0.115, nhwc fp32 stock: 'inaccurate: output is off by 1.9e-03 at a mean of 100 deviations; the bound is 4.9e-05', nhwc fp32 numba: 0.156, nhwc fp32 numba fused: 0.302, nchw bf16 stock: 0.146, nhwc bf16 stock: 'slow: about 1.07 ms, far behind the best choice', nhwc bf16 numba: 0.165, nhwc bf16 numba fused: 0.229}
    down_blocks.1.resnets.0.conv2: {nchw fp32 stock: 9.09, nhwc fp32 stock: 8.84, nchw bf16 stock: 4.84, nhwc bf16 stock: 4.64}
    down_blocks.1.resnets.0.conv_shortcut: {nchw fp32 stock: 1.12, nhwc fp32 stock: 0.812, nchw bf16 stock: 0.76, nhwc bf16 stock: 0.547, nhwc fp32 matmul: 0.811, nhwc bf16 matmul: 0.635}
    down_blocks.1.downsamplers.0.conv: {nchw fp32 stock: 2.99, nhwc fp32 stock: 2.71, nchw bf16 stock: 2.02, nhwc bf16 stock: 2.09}
    down_blocks.2.resnets.0.norm1: {nchw fp32 stock: 0.0706, nhwc fp32 stock: 'inaccurate: output is off by 9.5e-04 at a mean of 100 deviations; the bound is 5.2e-05', nhwc fp32 numba: 0.109, nhwc fp32 numba fused: 0.185, nchw bf16 stock: 0.073, nhwc bf16 stock: 'slow: about 0.267 ms, far behind the best choice', nhwc bf16 numba: 0.0987, nhwc bf16 numba fused: 0.183}
    down_blocks.2.resnets.0.conv1: {nchw fp32 stock: 2.42, nhwc fp32 stock: 2.42, nchw bf16 stock: 1.55, nhwc bf16 stock: 1.45}
    down_blocks.2.resnets.0.norm2: {nchw fp32 stock: 0.0706, nhwc fp32 stock: 'inaccurate: output is off by 9.5e-04 at a mean of 100 deviations; the bound is 5.2e-05', nhwc fp32 numba: 0.109, nhwc fp32 numba fused: 0.185, nchw bf16 stock: 0.073, nhwc bf16 stock: 'slow: about 0.267 ms, far behind the best choice', nhwc bf16 numba: 0.0987, nhwc bf16 numba fused: 0.183}
    down_blocks.2.resnets.0.conv2: {nchw fp32 stock: 2.42, nhwc fp32 stock: 2.42, nchw bf16 stock: 1.55, nhwc bf16 stock: 1.45}
    mid_block.resnets.0.norm1: {nchw fp32 stock: 0.0706, nhwc fp32 stock: 'inaccurate: output is off by 9.5e-04 at a mean of 100 deviations; the bound is 5.2e-05', nhwc fp32 numba: 0.109, nhwc fp32 numba fused: 0.185, nchw bf16 stock: 0.073, nhwc bf16 stock: 'slow: about 0.267 ms, far behind the best choice', nhwc bf16 numba: 0.0987, nhwc bf16 numba fused: 0.183}
    mid_block.resnets.0.conv1: {nchw fp32 stock: 2.42, nhwc fp32 stock: 2.42, nchw bf16 stock: 1.55, nhwc bf16 stock: 1.45}
    mid_block.resnets.0.norm2: {nchw fp32 stock: 0.0706, nhwc fp32 stock: 'inaccurate: output is off by 9.5e-04 at a mean of 100 deviations; the bound is 5.2e-05', nhwc fp32 numba: 0.109, nhwc fp32 numba fused: 0.185, nchw bf16 stock: 0.073, nhwc bf16 stock: 'slow: about 0.267 ms, far behind the best choice', nhwc bf16 numba: 0.0987, nhwc bf16 numba fused: 0.183}
    mid_block.resnets.0.conv2: {nchw fp32 stock: 2.42, nhwc fp32 stock: 2.42, nchw bf16 stock: 1.55, nhwc bf16 stock: 1.45}
    mid_block.attentions.0.group_norm: {nchw fp32 stock: 0.0733, nchw bf16 stock: 0.0796}
    mid_block.resnets.1.norm1: {nchw fp32 stock: 0.115, nhwc fp32 stock: 'inaccurate: output is off by 9.5e-04 at a mean of 100 deviations; the bound is 5.2e-05', nhwc fp32 numba: 0.136, nhwc fp32 numba fused: 0.198, nchw bf16 stock: 0.0766, nhwc bf16 stock: 'slow: about 0.267 ms, far behind the best choice', nhwc bf16 numba: 0.15, nhwc bf16 numba fused: 0.165}
    mid_block.resnets.1.conv1: {nchw fp32 stock: 2.48, nhwc fp32 stock: 2.44, nchw bf16 stock: 1.42, nhwc bf16 stock: 1.4}
    mid_block.resnets.1.norm2: {nchw fp32 stock: 0.115, nhwc fp32 stock: 'inaccurate: output is off by 9.5e-04 at a mean of 100 deviations; the bound is 5.2e-05', nhwc fp32 numba: 0.136, nhwc fp32 numba fused: 0.198, nchw bf16 stock: 0.0766, nhwc bf16 stock: 'slow: about 0.267 ms, far behind the best choice', nhwc bf16 numba: 0.15, nhwc bf16 numba fused: 0.165}
    mid_block.resnets.1.conv2: {nchw fp32 stock: 2.48, nhwc fp32 stock: 2.44, nchw bf16 stock: 1.42, nhwc bf16 stock: 1.4}
    up_blocks.0.resnets.0.norm1: {nchw fp32 stock: 0.086, nhwc fp32 stock: 'inaccurate: output is off by 7.8e-04 at a mean of 100 deviations; the bound is 4.9e-05', nhwc fp32 numba: 0.171, nhwc fp32 numba fused: 0.193, nchw bf16 stock: 0.0975, nhwc bf16 stock: 'slow: about 0.535 ms, far behind the best choice', nhwc bf16 numba: 0.138, nhwc bf16 numba fused: 0.166}
    up_blocks.0.resnets.0.conv1: {nchw fp32 stock: 4.69, nhwc fp32 stock: 4.75, nchw bf16 stock: 2.55, nhwc bf16 stock: 2.54}
    up_blocks.0.resnets.0.norm2: {nchw fp32 stock: 0.0706, nhwc fp32 stock: 'inaccurate: output is off by 9.5e-04 at a mean of 100 deviations; the bound is 5.2e-05', nhwc fp32 numba: 0.109, nhwc fp32 numba fused: 0.185, nchw bf16 stock: 0.073, nhwc bf16 stock: 'slow: about 0.267 ms, far behind the best choice', nhwc bf16 numba: 0.0987, nhwc bf16 numba fused: 0.183}
    up_blocks.0.resnets.0.conv2: {nchw fp32 stock: 2.42, nhwc fp32 stock: 2.42, nchw bf16 stock: 1.55, nhwc bf16 stock: 1.45}
    up_blocks.0.resnets.0.conv_shortcut: {nchw fp32 stock: 0.916, nhwc fp32 stock: 0.809, nchw bf16 stock: 0.747, nhwc bf16 stock: 0.595, nhwc fp32 matmul: 0.739, nhwc bf16 matmul: 0.628}
    up_blocks.0.resnets.1.norm1: {nchw fp32 stock: 0.086, nhwc fp32 stock: 'inaccurate: output is off by 7.8e-04 at a mean of 100 deviations; the bound is 4.9e-05', nhwc fp32 numba: 0.171, nhwc fp32 numba fused: 0.193, nchw bf16 stock: 0.0975, nhwc bf16 stock: 'slow: about 0.535 ms, far behind the best choice', nhwc bf16 numba: 0.138, nhwc bf16 numba fused: 0.166}
    up_blocks.0.resnets.1.conv1: {nchw fp32 stock: 4.69, nhwc fp32 stock: 4.75, nchw bf16 stock: 2.55, nhwc bf16 stock: 2.54}
    up_blocks.0.resnets.1.norm2: {nchw fp32 stock: 0.0706, nhwc fp32 stock: 'inaccurate: output is off by 9.5e-04 at a mean of 100 deviations; the bound is 5.2e-05', nhwc fp32 numba: 0.109, nhwc fp32 numba fused: 0.185, nchw bf16 stock: 0.073, nhwc bf16 stock: 'slow: about 0.267 ms, far behind the best choice', nhwc bf16 numba: 0.0987, nhwc bf16 numba fused: 0.183}
    up_blocks.0.resnets.1.conv2: {nchw fp32 stock: 2.42, nhwc fp32 stock: 2.42, nchw bf16 stock: 1.55, nhwc bf16 stock: 1.45}
    up_blocks.0.resnets.1.conv_shortcut: {nchw fp32 stock: 0.916, nhwc fp32 stock: 0.809, nchw bf16 stock: 0.747, nhwc bf16 stock: 0.595, nhwc fp32 matmul: 0.739, nhwc bf16 matmul: 0.628}
    up_blocks.0.upsamplers.0.conv: {nchw fp32 stock: 9.09, nhwc fp32 stock: 8.84, nchw bf16 stock: 4.84, nhwc bf16 stock: 4.64}
    up_blocks.1.resnets.0.norm1: {nchw fp32 stock: 0.188, nhwc fp32 stock: 'inaccurate: output is off by 1.4e-03 at a mean of 100 deviations; the bound is 6.0e-05', nhwc fp32 numba: 0.297, nhwc fp32 numba fused: 0.362, nchw bf16 stock: 0.265, nhwc bf16 stock: 'slow: about 2.14 ms, far behind the best choice', nhwc bf16 numba: 0.305, nhwc bf16 numba fused: 0.379}
    up_blocks.1.resnets.0.conv1: {nchw fp32 stock: 18.6, nhwc fp32 stock: 17.7, nchw bf16 stock: 9.16, nhwc bf16 stock: 9.27}
    up_blocks.1.resnets.0.norm2: {nchw fp32 stock: 0.115, nhwc fp32 stock: 'inaccurate: output is off by 1.9e-03 at a mean of 100 deviations; the bound is 4.9e-05', nhwc fp32 numba: 0.156, nhwc fp32 numba fused: 0.302, nchw bf16 stock: 0.146, nhwc bf16 stock: 'slow: about 1.07 ms, far behind the best choice', nhwc bf16 numba: 0.165, nhwc bf16 numba fused: 0.229}
    up_blocks.1.resnets.0.conv2: {nchw fp32 stock: 9.09, nhwc fp32 stock: 8.84, nchw bf16 stock: 4.84, nhwc bf16 stock: 4.64}
    up_blocks.1.resnets.0.conv_shortcut: {nchw fp32 stock: 2.88, nhwc fp32 stock: 2.49, nchw bf16 stock: 1.89, nhwc bf16 stock: 1.36, nhwc fp32 matmul: 2.78, nhwc bf16 matmul: 1.43}
    up_blocks.1.resnets.1.norm1: {nchw fp32 stock: 0.152, nhwc fp32 stock: 'inaccurate: output is off by 1.0e-03 at a mean of 100 deviations; the bound is 5.1e-05', nhwc fp32 numba: 0.253, nhwc fp32 numba fused: 0.325, nchw bf16 stock: 0.276, nhwc bf16 stock: 'slow: about 1.6 ms, far behind the best choice', nhwc bf16 numba: 0.192, nhwc bf16 numba fused: 0.32}
    up_blocks.1.resnets.1.conv1: {nchw fp32 stock: 13.2, nhwc fp32 stock: 13.3, nchw bf16 stock: 7.22, nhwc bf16 stock: 6.91}
    up_blocks.1.resnets.1.norm2: {nchw fp32 stock: 0.115, nhwc fp32 stock: 'inaccurate: output is off by 1.9e-03 at a mean of 100 deviations; the bound is 4.9e-05', nhwc fp32 numba: 0.156, nhwc fp32 numba fused: 0.302, nchw bf16 stock: 0.146, nhwc bf16 stock: 'slow: about 1.07 ms, far behind the best choice', nhwc bf16 numba: 0.165, nhwc bf16 numba fused: 0.229}
    up_blocks.1.resnets.1.conv2: {nchw fp32 stock: 9.09, nhwc fp32 stock: 8.84, nchw bf16 stock: 4.84, nhwc bf16 stock: 4.64}
    up_blocks.1.resnets.1.conv_shortcut: {nchw fp32 stock: 2.3, nhwc fp32 stock: 2.28, nchw bf16 stock: 1.44, nhwc bf16 stock: 1.11, nhwc fp32 matmul: 2.13, nhwc bf16 matmul: 1.28}
    up_blocks.1.upsamplers.0.conv: {nchw fp32 stock: 42.8, nhwc fp32 stock: 39.1, nchw bf16 stock: 17.9, nhwc bf16 stock: 18.1}
    up_blocks.2.resnets.0.norm1: {nchw fp32 stock: 1.19, nhwc fp32 stock: 'inaccurate: output is off by 2.4e-03 at a mean of 100 deviations; the bound is 3.9e-05', nhwc fp32 numba: 1.34, nhwc fp32 numba fused: 1.43, nchw bf16 stock: 0.695, nhwc bf16 stock: 'slow: about 5.3 ms, far behind the best choice', nhwc bf16 numba: 0.603, nhwc bf16 numba fused: 1.19}
    up_blocks.2.resnets.0.conv1: {nchw fp32 stock: 30.0, nhwc fp32 stock: 29.1, nchw bf16 stock: 15.3, nhwc bf16 stock: 14.2}
    up_blocks.2.resnets.0.norm2: {nchw fp32 stock: 0.195, nhwc fp32 stock: 'inaccurate: output is off by 4.8e-03 at a mean of 100 deviations; the bound is 4.9e-05', nhwc fp32 numba: 0.29, nhwc fp32 numba fused: 0.345, nchw bf16 stock: 0.242, nhwc bf16 stock: 'slow: about 3.49 ms, far behind the best choice', nhwc bf16 numba: 0.262, nhwc bf16 numba fused: 0.37}
    up_blocks.2.resnets.0.conv2: {nchw fp32 stock: 9.73, nhwc fp32 stock: 9.56, nchw bf16 stock: 5.25, nhwc bf16 stock: 4.91}
    up_blocks.2.resnets.0.conv_shortcut: {nchw fp32 stock: 'slow: about 12.6 ms, far behind the best choice', nhwc fp32 stock: 4.02, nchw bf16 stock: 2.81, nhwc bf16 stock: 2.14, nhwc fp32 matmul: 6.83, nhwc bf16 matmul: 2.5}
    up_blocks.2.resnets.1.norm1: {nchw fp32 stock: 0.508, nhwc fp32 stock: 'inaccurate: output is off by 2.8e-03 at a mean of 100 deviations; the bound is 5.8e-05', nhwc fp32 numba: 0.607, nhwc fp32 numba fused: 0.854, nchw bf16 stock: 0.435, nhwc bf16 stock: 'slow: about 4.28 ms, far behind the best choice', nhwc bf16 numba: 0.456, nhwc bf16 numba fused: 0.887}
    up_blocks.2.resnets.1.conv1: {nchw fp32 stock: 24.5, nhwc fp32 stock: 18.6, nchw bf16 stock: 9.4, nhwc bf16 stock: 9.32}
    up_blocks.2.resnets.1.norm2: {nchw fp32 stock: 0.195, nhwc fp32 stock: 'inaccurate: output is off by 4.8e-03 at a mean of 100 deviations; the bound is 4.9e-05', nhwc fp32 numba: 0.29, nhwc fp32 numba fused: 0.345, nchw bf16 stock: 0.242, nhwc bf16 stock: 'slow: about 3.49 ms, far behind the best choice', nhwc bf16 numba: 0.262, nhwc bf16 numba fused: 0.37}
    up_blocks.2.resnets.1.conv2: {nchw fp32 stock: 9.73, nhwc fp32 stock: 9.56, nchw bf16 stock: 5.25, nhwc bf16 stock: 4.91}
    up_blocks.2.resnets.1.conv_shortcut: {nchw fp32 stock: 'slow: about 8.27 ms, far behind the best choice', nhwc fp32 stock: 2.43, nchw bf16 stock: 1.95, nhwc bf16 stock: 1.37, nhwc fp32 matmul: 3.16, nhwc bf16 matmul: 1.63}
    conv_norm_out: {nchw fp32 stock: 0.195, nhwc fp32 stock: 'inaccurate: output is off by 4.8e-03 at a mean of 100 deviations; the bound is 4.9e-05', nhwc fp32 numba: 0.29, nhwc fp32 numba fused: 0.345, nchw bf16 stock: 0.242, nhwc bf16 stock: 'slow: about 3.49 ms, far behind the best choice', nhwc bf16 numba: 0.262, nhwc bf16 numba fused: 0.37}
    conv_out: {nchw fp32 stock: 3.24, nhwc fp32 stock: 2.11, nchw bf16 stock: 1.99, nhwc bf16 stock: 1.31}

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
  - {module: '', training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: ['8x3x32x32, 8']}
  - {module: down_blocks.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16, nchw bf16, nchw bf16], ranks: [4, 4, 4], weights: fp32, inputs: ['8x64x32x32, 8x256'], inner: true}
  - {module: down_blocks.0.resnets.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: ['8x64x32x32, 8x256'], inner: true}
  - {module: down_blocks.0.downsamplers.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x64x32x32], inner: true}
  - {module: down_blocks.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16, nchw bf16, nchw bf16], ranks: [4, 4, 4], weights: fp32, inputs: ['8x64x16x16, 8x256'], inner: true}
  - {module: down_blocks.1.resnets.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: ['8x64x16x16, 8x256'], inner: true}
  - {module: down_blocks.1.downsamplers.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x128x16x16], inner: true}
  - {module: down_blocks.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16, nchw bf16], ranks: [4, 4], weights: fp32, inputs: ['8x128x8x8, 8x256'], inner: true}
  - {module: down_blocks.2.resnets.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: ['8x128x8x8, 8x256'], inner: true}
  - {module: mid_block, training: true, autocast: bf16, layout: nhwc, returns: [nhwc bf16], ranks: [4], weights: fp32, inputs: ['8x128x8x8, 8x256'], inner: true}
  - {module: mid_block.resnets.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: ['8x128x8x8, 8x256'], inner: true}
  - {module: mid_block.attentions.0, training: true, autocast: bf16, layout: nhwc, returns: [nhwc bf16], ranks: [4], weights: fp32, inputs: ['8x128x8x8, 8x256'], inner: true}
  - {module: mid_block.resnets.1, training: true, autocast: bf16, layout: nhwc, returns: [nhwc bf16], ranks: [4], weights: fp32, inputs: ['8x128x8x8, 8x256'], inner: true}
  - {module: up_blocks.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: ['8x128x8x8, 8x128x8x8, 8x128x8x8, 8x256'], inner: true}
  - {module: up_blocks.0.resnets.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: ['8x256x8x8, 8x256'], inner: true}
  - {module: up_blocks.0.resnets.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: ['8x256x8x8, 8x256'], inner: true}
  - {module: up_blocks.0.upsamplers.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x128x8x8], inner: true}
  - {module: up_blocks.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: ['8x128x16x16, 8x64x16x16, 8x128x16x16, 8x256'], inner: true}
  - {module: up_blocks.1.resnets.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: ['8x256x16x16, 8x256'], inner: true}
  - {module: up_blocks.1.resnets.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: ['8x192x16x16, 8x256'], inner: true}
  - {module: up_blocks.1.upsamplers.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: [8x128x16x16], inner: true}
  - {module: up_blocks.2, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: ['8x128x32x32, 8x64x32x32, 8x64x32x32, 8x256'], inner: true}
  - {module: up_blocks.2.resnets.0, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: ['8x192x32x32, 8x256'], inner: true}
  - {module: up_blocks.2.resnets.1, training: true, autocast: bf16, layout: nchw, returns: [nchw bf16], ranks: [4], weights: fp32, inputs: ['8x128x32x32, 8x256'], inner: true}

# Shows that the file is whole.
end: true

"""A diffusers training loop with accelerate, written the way their examples are, on made-up images."""

import torch
from accelerate import Accelerator
from diffusers import DDPMPipeline, DDPMScheduler, UNet2DModel
from diffusers.optimization import get_scheduler
from diffusers.training_utils import EMAModel
from torch.utils.data import DataLoader

accelerator = Accelerator(gradient_accumulation_steps=2, mixed_precision="bf16", cpu=True)
torch.manual_seed(0)
unet = UNet2DModel(
    8,
    block_out_channels=(8,),
    layers_per_block=1,
    norm_num_groups=2,
    down_block_types=("DownBlock2D",),
    up_block_types=("AttnUpBlock2D",),
)
average, noise_scheduler = EMAModel(unet.parameters()), DDPMScheduler()
optimizer = torch.optim.AdamW(unet.parameters(), lr=1e-3)
schedule = get_scheduler("cosine", optimizer, num_warmup_steps=1, num_training_steps=5)
data = DataLoader(torch.rand(20, 3, 8, 8), batch_size=2)
unet, optimizer, data, schedule = accelerator.prepare(unet, optimizer, data, schedule)

for images in data:
    noise, timesteps = torch.randn_like(images), torch.randint(1000, (len(images),))
    with accelerator.accumulate(unet):
        predicted = unet(noise_scheduler.add_noise(images, noise, timesteps), timesteps).sample
        loss = torch.nn.functional.mse_loss(predicted, noise)
        accelerator.backward(loss)
        if accelerator.sync_gradients:
            accelerator.clip_grad_norm_(unet.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    if accelerator.sync_gradients:
        average.step(unet.parameters())

pipeline = DDPMPipeline(accelerator.unwrap_model(unet).eval(), noise_scheduler)
pipeline(num_inference_steps=2, output_type="np")
pipeline.save_pretrained("pipeline")
print(f"loss {loss.item():.3f}")

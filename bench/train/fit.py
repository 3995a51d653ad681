"""Fits the beat network to the examples that make-examples.ts rendered, and writes the product's weights.

Usage: python fit.py WORK_FOLDER WEIGHTS_JSON STEPS PEAK_RATE [CHECKPOINT_TO_CONTINUE]
"""

import base64
import json
import sys
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

FRAMES, FEATURES, LABELS, FEATURE_SCALE, UNKNOWN = 1000, 80, 4, 160, 255
GROUPS, PLACES, CHANNELS = 24, 7, 48
DILATIONS = [1, 2, 4, 8, 16, 32, 64, 128, 1, 3, 9, 27, 54, 81]
BATCH, CROP_FRAMES, HELD_OUT = 6, 800, 160
# The product takes the beat, the pulse and the places in the bar. The beat's phase only helps the fitting along.
KEPT_OUTPUTS = 2 + PLACES


class Network(nn.Module):
    """Dilated three-tap convolutions, each added to its own input."""

    def __init__(self, mean: Tensor, spread: Tensor) -> None:
        super().__init__()
        self.register_buffer("mean", mean)
        self.register_buffer("spread", spread)
        self.first = nn.Linear(FEATURES, 64)
        self.second = nn.Linear(3 * 64, CHANNELS)
        self.wide = nn.ModuleList(nn.Linear(3 * CHANNELS, CHANNELS) for _ in DILATIONS)
        self.mixing = nn.ModuleList(nn.Linear(CHANNELS, CHANNELS) for _ in DILATIONS)
        self.last = nn.Linear(CHANNELS, KEPT_OUTPUTS + 2)

    def forward(self, features: Tensor) -> Tensor:
        state = self.second(taps(self.first((features - self.mean) / self.spread).relu_(), 1))
        for dilation, wide, mixing in zip(DILATIONS, self.wide, self.mixing):
            state = state + mixing(wide(taps(state, dilation)).relu_())
        return self.last(state)


class Taps(torch.autograd.Function):
    """Sets each frame beside the frames `dilation` before and after it. Written out because padding costs double."""

    @staticmethod
    def forward(context: torch.autograd.function.FunctionCtx, state: Tensor, dilation: int) -> Tensor:
        context.dilation = dilation
        joined = state.new_empty(*state.shape[:2], 3, state.shape[2])
        joined[:, :dilation, 0], joined[:, dilation:, 0] = 0, state[:, :-dilation]
        joined[:, :, 1] = state
        joined[:, -dilation:, 2], joined[:, :-dilation, 2] = 0, state[:, dilation:]
        return joined.flatten(2)

    @staticmethod
    def backward(context: torch.autograd.function.FunctionCtx, gradient: Tensor) -> tuple[Tensor, None]:
        before, centre, after = gradient.chunk(3, 2)
        total = centre.clone()
        total[:, : -context.dilation] += before[:, context.dilation :]
        total[:, context.dilation :] += after[:, : -context.dilation]
        return total, None


taps = Taps.apply


def draw_batch(examples: np.ndarray, random: np.random.Generator) -> tuple[Tensor, Tensor]:
    """Crops that are stretched in time, moved in register and re-equalised. Some batches are short, as some files are."""
    crops = []
    count, frames = (3 * BATCH, CROP_FRAMES // 3) if random.random() < 0.12 else (BATCH, CROP_FRAMES)
    for index in random.integers(HELD_OUT, len(examples), count):
        speed = np.exp(random.uniform(-0.1, 0.1))
        start = np.clip(random.uniform(-0.15, 1.15), 0, 1) * (FRAMES - 2 - frames * speed)
        positions = start + speed * np.arange(frames)
        before = positions.astype(int)
        share = (positions - before).astype(np.float32)[:, None]
        crop = examples[index, before] * (1 - share) + examples[index, before + 1] * share
        crop[:, FEATURES + 1 :] = examples[index, np.round(positions).astype(int), FEATURES + 1 :]
        registers = np.clip(np.arange(GROUPS) + random.choice([-1, 0, 0, 1]) * (np.arange(GROUPS) > 2), 0, GROUPS - 1)
        crop[:, : 2 * GROUPS] = crop[:, np.concatenate([registers, GROUPS + registers])]
        crops.append(crop)
    rows = torch.from_numpy(np.stack(crops))
    features = rows[..., :FEATURES] / FEATURE_SCALE
    curve = lambda: functional.interpolate(torch.randn(count, 1, 6), GROUPS, mode="linear")
    features[..., :GROUPS] = (features[..., :GROUPS] + 0.07 * curve()).clamp_(min=0)
    features[..., GROUPS : 2 * GROUPS] *= (0.25 * curve()).exp()
    features[..., 2 * GROUPS :] *= (0.12 * torch.randn(count, 1, FEATURES - 2 * GROUPS)).exp()
    features += 0.015 * torch.randn(1, frames, FEATURES)
    return features, rows[..., FEATURES:]


def losses(outputs: Tensor, labels: Tensor) -> Tensor:
    nearness, place, phase, pulse = labels[..., 0] / 255, labels[..., 1].long(), labels[..., 2] / 255, labels[..., 3]
    # Whether there is a pulse at all is the second output's business; the first should look for one in any sound.
    has_music = pulse.amax(1, keepdim=True)
    beat_loss = functional.binary_cross_entropy_with_logits(outputs[..., 0], nearness, 0.1 + 0.9 * has_music)
    pulse_loss = functional.binary_cross_entropy_with_logits(outputs[..., 1], pulse)
    place_losses = functional.cross_entropy(outputs[..., 2:KEPT_OUTPUTS].flatten(0, 1), place.flatten(), ignore_index=UNKNOWN, reduction="none")
    weights = (nearness.flatten() + 0.05) * (place.flatten() != UNKNOWN)
    angle = 2 * torch.pi * phase
    phase_loss = ((outputs[..., -2] - angle.cos() * pulse) ** 2 + (outputs[..., -1] - angle.sin() * pulse) ** 2).mean()
    return torch.stack([beat_loss, pulse_loss, (place_losses * weights).sum() / (weights.sum() + 1), phase_loss])


def export(network: Network, path: Path) -> None:
    """Each layer's weights are 16-bit integers, ordered by tap, input and output, with the biases as a last row."""

    def layer(weight: Tensor, bias: Tensor, **shape: int | bool) -> dict[str, object]:
        values = functional.pad(torch.cat([weight.T, bias[None]]), (0, -len(bias) % 16)).detach()
        scale = float(values.abs().max()) / 32767
        packed = base64.b64encode((values / scale).round().numpy().astype("<i2").tobytes()).decode()
        return {"outputs": values.shape[1], "dilation": 0, "rectifies": False, "adds": False, **shape, "scale": scale, "weights": packed}

    scaled = network.first.weight / network.spread
    layers = [layer(scaled, network.first.bias - scaled @ network.mean, rectifies=True)]
    layers.append(layer(network.second.weight, network.second.bias, dilation=1))
    for dilation, wide, mixing in zip(DILATIONS, network.wide, network.mixing):
        layers += [layer(wide.weight, wide.bias, dilation=dilation, rectifies=True), layer(mixing.weight, mixing.bias, adds=True)]
    layers.append(layer(network.last.weight[:KEPT_OUTPUTS], network.last.bias[:KEPT_OUTPUTS]))
    path.write_text(json.dumps(layers, indent=2) + "\n")


def main(folder: Path, weights_path: Path, steps: int, peak_rate: float, checkpoint: str | None) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(steps)
    random = np.random.default_rng(steps)
    files = sorted(folder.glob("examples-*.bin"))
    examples = np.concatenate([np.fromfile(file, np.uint8) for file in files]).reshape(-1, FRAMES, FEATURES + LABELS)
    held_out = torch.from_numpy(examples[:HELD_OUT]).float()
    held_features = held_out[..., :FEATURES] / FEATURE_SCALE
    network = Network(held_features.mean((0, 1)), held_features.std((0, 1)))
    if checkpoint:
        network.load_state_dict(torch.load(checkpoint))
    # Muon reaches a given loss in far fewer steps than Adam, but suits only the inner weight matrices.
    inner = [layer.weight for layer in [network.first, network.second, *network.wide, *network.mixing]]
    others = [parameter for parameter in network.parameters() if all(parameter is not weight for weight in inner)]
    optimisers = [Muon(inner, peak_rate), torch.optim.AdamW(others, peak_rate, weight_decay=0, fused=True)]
    rate_at = lambda step: min((step + 1) / 60, 1, 0.02 + (steps - step) / (0.7 * steps))
    schedules = [torch.optim.lr_scheduler.LambdaLR(optimiser, rate_at) for optimiser in optimisers]
    running = torch.zeros(4)
    for step in range(1, steps + 1):
        features, labels = draw_batch(examples, random)
        parts = losses(network(features), labels)
        network.zero_grad()
        (parts @ torch.tensor([4, 0.3, 0.5, 0.5])).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1, foreach=True)
        for optimiser, schedule in zip(optimisers, schedules):
            optimiser.step()
            schedule.step()
        running += (parts.detach() - running) / min(step, 200)
        if step % 500 == 0 or step == steps:
            with torch.no_grad():
                held = losses(torch.cat([network(part) for part in held_features.split(BATCH)]), held_out[..., FEATURES:])
            print(step, "fitted", running.numpy().round(3), "held out", held.numpy().round(3), flush=True)
            torch.save(network.state_dict(), folder / "checkpoint.pt")
            export(network, weights_path)


class Muon(torch.optim.Optimizer):
    """Momentum whose step is made orthogonal. PyTorch's own works in bfloat16, which is slow on most CPUs."""

    def __init__(self, weights: list[Tensor], rate: float) -> None:
        super().__init__(weights, {"lr": rate})

    @torch.no_grad()
    def step(self) -> None:
        rate = self.param_groups[0]["lr"]
        for weight in self.param_groups[0]["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight)).lerp_(weight.grad, 0.07)
            update = weight.grad.lerp(momentum, 0.93)
            update /= update.norm() + 1e-12
            for _ in range(5):
                gram = update @ update.T
                update = torch.addmm(update, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), update, beta=3.4445)
            weight.mul_(1 - 0.1 * rate).sub_(update, alpha=0.2 * rate * weight.shape[1] ** 0.5)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]), float(sys.argv[4]), sys.argv[5] if len(sys.argv) > 5 else None)

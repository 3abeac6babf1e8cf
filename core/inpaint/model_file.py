"""Model files: a generator's weights with all that is needed to use and to credit them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import torch
from torch.overrides import TorchFunctionMode

from ..tensor_file import Format
from .architecture import Architecture
from .device import enough_memory
from .limits import MAX_HEADER_MB, MAX_MODEL_MB
from .network import Generator
from .paper_network import PaperArchitecture, PaperGenerator
from .raster import INPUT_CHANNELS, OUTPUT_CHANNELS
from .unet import is_hidden

FORMAT = Format(
    "plate-tools-model",
    4,
    "Choose a file written by 'plate-tools train', or leave the model empty for the bundled one.",
    MAX_MODEL_MB,
    MAX_HEADER_MB,
)
BUNDLED = Path(__file__).resolve().parents[2] / "resources" / "models" / "generator.safetensors"
#: The names of the architectures in a file, each with its description and its network.
_NETWORKS: dict[str, tuple[Any, Any]] = {
    "denoising-unet": (Architecture, Generator),
    "paper-unet": (PaperArchitecture, PaperGenerator),
}
#: The input channels that a denoising U-Net has in earlier versions: 1 lacks continents, 2 rays.
_EARLIER_CHANNELS = {1: 6, 2: 7}
#: The ending of the array that holds the unit of each row of a weight in bytes.
_UNIT = ".unit"


@dataclass(frozen=True)
class Model:
    """A trained generator.

    Attributes
    ----------
    threshold
        The divergence, from 0 to 1, above which a cell is on a boundary.
    training
        The data and settings that it was trained with.
    """

    generator: Generator | PaperGenerator
    threshold: float
    training: dict[str, Any]


def write_model(path: Path, model: Model, compact: bool = False) -> None:
    """Write a model file, with the weights in half precision, or if ``compact`` mostly in bytes.

    The statistics of batch normalisation keep their types: half precision would overflow on their
    counts and on large variances, and round small variances to zero.
    """
    generator = model.generator
    tensors = dict(generator.named_buffers())
    for key, weight in generator.named_parameters():
        is_rounded = compact and is_hidden(key, weight)
        tensors |= _in_bytes(key, weight.detach()) if is_rounded else {key: weight.detach().half()}
    name = next(name for name, (_, kind) in _NETWORKS.items() if isinstance(generator, kind))
    header = {
        "architecture": {"name": name, **asdict(generator.architecture)},
        "threshold": model.threshold,
        "training": model.training,
    }
    FORMAT.write(path, {key: tensor.cpu().numpy() for key, tensor in tensors.items()}, header)


def _in_bytes(name: str, weight: torch.Tensor) -> dict[str, torch.Tensor]:
    unit = weight.abs().amax(tuple(range(1, weight.ndim)), keepdim=True).clamp(min=1e-12) / 127
    return {name: (weight / unit).round().to(torch.int8), name + _UNIT: unit}


def read_model(path: Path = BUNDLED) -> Model:
    """Read a model file. Its architecture is checked before anything is allocated."""
    with FORMAT.read(path) as (header, file):
        version = int(file.metadata()["format_version"])
        shape = header["architecture"] | ({"forecasts": False} if version == 1 else {})
        generator = _without_weights(**shape)
        if not 0 < header["threshold"] < 1:
            raise ValueError(f"its threshold {header['threshold']} is not between 0 and 1")
        if not isinstance(header["training"], dict):
            raise ValueError("its record of training is not a table")
        shapes = {name: list(weight.shape) for name, weight in generator.state_dict().items()}
        is_earlier = isinstance(generator, Generator) and version in _EARLIER_CHANNELS
        if is_earlier:
            shapes["stem.weight"][1] = _EARLIER_CHANNELS[version] + OUTPUT_CHANNELS
        weights = {name: read_weight(file, name, shape) for name, shape in shapes.items()}
        if is_earlier:
            weights["stem.weight"] = _ignoring_later_channels(weights["stem.weight"])
        generator.load_state_dict(weights, assign=True)
        # Otherwise every convolution copies its kernel into the layout of the images.
        generator.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
        return Model(generator.eval(), header["threshold"], header["training"])


def kept_model(path: Path, device: torch.device) -> Model:
    """Return a model on a device. The last one is kept, and shared, until its file changes."""
    try:
        status = path.stat()
    except OSError:
        return read_model(path)
    return _kept(path, device, status.st_ino, status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=1)
def _kept(path: Path, device: torch.device, *version: int) -> Model:
    model = read_model(path)
    with enough_memory():
        model.generator.to(device)
    return model


@contextmanager
def unweighted() -> Iterator[None]:
    """Within this context, networks are made with the shapes of their weights and no memory."""
    with torch.device("meta"), _NoInitialValues():
        yield


class _NoInitialValues(TorchFunctionMode):
    """Skips ``torch.nn.init``. On the meta device it imports SymPy, which is slow to load."""

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        if getattr(func, "__module__", None) == "torch.nn.init":
            return args[0] if args else kwargs["tensor"]
        return func(*args, **kwargs or {})


def _without_weights(name: str, **shape: Any) -> Generator | PaperGenerator:
    if name not in _NETWORKS:
        raise ValueError(f"its architecture {name!r} is unknown")
    architecture, network = _NETWORKS[name]
    fields = {key: tuple(x) if isinstance(x, list) else x for key, x in shape.items()}
    with unweighted():
        return network(architecture(**fields))


def _ignoring_later_channels(stem: torch.Tensor) -> torch.Tensor:
    known, noisy = stem.tensor_split([-OUTPUT_CHANNELS], dim=1)
    unread = torch.zeros_like(stem[:, : INPUT_CHANNELS - known.shape[1]])
    return torch.cat([known, unread, noisy], dim=1)


def read_weight(file: Any, name: str, shape: list[int]) -> torch.Tensor:
    """Return a tensor of an open file, once its shape is known to be the expected one."""
    # A scalar is stored with one axis.
    if file.get_slice(name).get_shape() != (shape or [1]):
        raise ValueError(f"the weights {name} do not fit its architecture")
    weight = torch.from_numpy(file.get_tensor(name)).reshape(shape)
    if weight.dtype == torch.int8:
        weight = weight * read_weight(file, name + _UNIT, shape[:1] + [1] * (len(shape) - 1))
    weight = weight.long() if name.endswith("num_batches_tracked") else weight.float()
    if not weight.isfinite().all():
        raise ValueError(f"the weights {name} are not all finite")
    if name.endswith("running_var") and (weight < 0).any():
        raise ValueError(f"the variances {name} are negative")
    return weight

"""The kernel that runs the lessons: the Python that has the course installed."""

from typing import Any

from ipykernel.kernelspec import KERNEL_NAME, RESOURCES, get_kernel_dict
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient.output_widget import OutputWidget


class CourseKernels(KernelSpecManager):
    """The user's kernels, except that `python3`, which every lesson names, is this Python."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        if kernel_name == KERNEL_NAME:
            return KernelSpec(resource_dir=RESOURCES, **get_kernel_dict())
        return super().get_kernel_spec(kernel_name)


class CourseKernelManager(AsyncKernelManager):
    """For a tool that makes its own manager, and can be told only the class."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(kernel_spec_manager=CourseKernels(), **settings)


class QuietOutput(OutputWidget):
    """Records what an `Output` widget shows, without reporting it back to the kernel.

    A report sent while a cell runs can make nbclient miss the cell's reply until the time limit:
    https://github.com/jupyter/nbclient/issues/312
    """

    def sync_state(self) -> None:
        pass


QUIET_WIDGETS = {"@jupyter-widgets/output": {"OutputModel": QuietOutput}}

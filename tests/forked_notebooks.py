"""A pytest plugin that has nbval fork its kernels as the book does. Starting each afresh would take minutes in all."""

import nbval.kernel
from jupyter_client.manager import KernelManager

from widgets.server.forking import FORKING, ForkProvisioner, keep_fork_parent


class ForkingManager(KernelManager):
    async def _async_pre_start_kernel(self, **kwargs):
        keep_fork_parent()
        self.provisioner = ForkProvisioner(kernel_id="nbval", kernel_spec=self.kernel_spec, parent=self)
        return await super()._async_pre_start_kernel(extra_arguments=["--IPKernelApp.log_level=CRITICAL"], **kwargs)


if FORKING:
    nbval.kernel.KernelManager = ForkingManager

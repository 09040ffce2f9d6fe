"""Residual connections between recurrent layers (Britz et al. 2017). Layer l reads x_l and gives h_l.

    none   x_{l+1} = h_l
    plain  x_{l+1} = h_l + x_l
    dense  x_{l+1} = h_l + x_l + x_{l−1} + … + x_1

x_0 is the embedding. It has another width, so it is never added.
"""

from torch import Tensor


def connect(kind: str, output: Tensor, inputs: list[Tensor]) -> Tensor:
    """x_{l+1}, from h_l and `inputs`, which is x_1 to x_l."""
    return sum({"none": [], "plain": inputs[-1:], "dense": inputs}[kind], output)

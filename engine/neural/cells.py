"""One step of each recurrent cell for one sequence, with its derivative right under it.

x is Wx + b and u is Uh′, each with a block for every gate; h′ is the previous state. A backward rule
gets dh, the gradient of h. It writes those of x and u, and leaves in dh what reaches h′ past U.
"""

from typing import Any

from engine.kernel import Array, for_kernels_only, inlined, sigmoid


@for_kernels_only
@inlined
def tanh(x: Any) -> Any:
    half = sigmoid(x + x)
    return half + half - type(x)(1)


@for_kernels_only
@inlined
def plain_step(x: Array, u: Array, h: Array, relu: bool) -> None:
    """h = tanh(x + u), or in an IRNN max(0, x + u)."""
    for j in range(len(h)):
        h[j] = max(x[j] + u[j], h.dtype.type(0)) if relu else tanh(x[j] + u[j])


@for_kernels_only
@inlined
def plain_back(h: Array, dh: Array, dx: Array, relu: bool) -> None:
    zero, one = h.dtype.type(0), h.dtype.type(1)
    for j in range(len(h)):
        dx[j] = dh[j] * ((one if h[j] > zero else zero) if relu else one - h[j] * h[j])
        dh[j] = zero


@for_kernels_only
@inlined
def gru_step(x: Array, u: Array, before: Array, gates: Array, h: Array) -> None:
    """r, z = σ(x + u);  new = tanh(x + r ∘ u);  h = z ∘ h′ + (1 - z) ∘ new."""
    n = len(h)
    r, z, new, u_new = gates[:n], gates[n:], gates[2 * n :], gates[3 * n :]
    for j in range(2 * n):
        gates[j] = sigmoid(x[j] + u[j])
    x, u = x[2 * n :], u[2 * n :]
    for j in range(n):
        new[j], u_new[j] = tanh(x[j] + r[j] * u[j]), u[j]
    for j in range(n):
        h[j] = new[j] + z[j] * (before[j] - new[j])


@for_kernels_only
@inlined
def gru_back(before: Array, gates: Array, dh: Array, dx: Array, du: Array) -> None:
    n, one = len(dh), dh.dtype.type(1)
    r, z, new, u_new = gates[:n], gates[n:], gates[2 * n :], gates[3 * n :]
    dz, d_new, du_new = dx[n:], dx[2 * n :], du[2 * n :]
    for j in range(n):
        dz[j] = dh[j] * (before[j] - new[j]) * z[j] * (one - z[j])
    for j in range(n):
        d_new[j] = dh[j] * (one - z[j]) * (one - new[j] * new[j])
        dh[j] *= z[j]
    for j in range(n):
        du_new[j] = d_new[j] * r[j]
        dx[j] = d_new[j] * u_new[j] * r[j] * (one - r[j])
    for j in range(2 * n):
        du[j] = dx[j]


@for_kernels_only
@inlined
def lstm_step(x: Array, u: Array, c_before: Array, gates: Array, c: Array, h: Array) -> None:
    """i, f, o = σ(x + u);  new = tanh(x + u);  c = f ∘ c′ + i ∘ new;  h = o ∘ tanh(c)."""
    n = len(h)
    i, f, o, new = gates[:n], gates[n:], gates[2 * n :], gates[3 * n :]
    for j in range(3 * n):
        gates[j] = sigmoid(x[j] + u[j])
    x, u = x[3 * n :], u[3 * n :]
    for j in range(n):
        new[j] = tanh(x[j] + u[j])
    for j in range(n):
        c[j] = f[j] * c_before[j] + i[j] * new[j]
    for j in range(n):
        h[j] = o[j] * tanh(c[j])


@for_kernels_only
@inlined
def lstm_back(c_before: Array, c: Array, gates: Array, dh: Array, dc: Array, dx: Array) -> None:
    """dc comes in for c, and goes out for c′."""
    n, one = len(dh), dh.dtype.type(1)
    i, f, o, new = gates[:n], gates[n:], gates[2 * n :], gates[3 * n :]
    df, do, d_new = dx[n:], dx[2 * n :], dx[3 * n :]
    for j in range(n):
        squashed = tanh(c[j])
        do[j] = dh[j] * squashed * o[j] * (one - o[j])
        dc[j] += dh[j] * o[j] * (one - squashed * squashed)
    for j in range(n):
        dx[j] = dc[j] * new[j] * i[j] * (one - i[j])
        d_new[j] = dc[j] * i[j] * (one - new[j] * new[j])
    for j in range(n):
        df[j] = dc[j] * c_before[j] * f[j] * (one - f[j])
        dc[j] *= f[j]
    for j in range(n):
        dh[j] = 0

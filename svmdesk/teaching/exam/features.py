"""φ in symbols. A typed map's tree is walked: its text never reaches SymPy."""

import ast
import math
import operator
from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import sympy

from svmdesk.document.model import Model
from svmdesk.teaching.exam.notation import total
from svmdesk.text import numbers

_MOST_COST, _MOST_FEATURES = 1100, 28
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_NAMED = {"pi": sympy.pi, "e": sympy.E, "abs": sympy.Abs}


def axes(count: int) -> list[Any]:
    return [sympy.Symbol(f"x_{k + 1}", real=True) for k in range(count)]


def _cost(node: ast.expr) -> float:
    """A bound on the work of multiplying it out: x1^(9^9) would never end."""
    match node:
        case ast.BinOp(op=ast.Pow()):
            parts = list(ast.walk(node.right))
            if any(isinstance(part, ast.Name | ast.Pow) for part in parts):
                return math.inf
            power = abs(float(_expression(node.right, [])))
            base = max(2.0, _cost(node.left))
            return base ** max(1.0, power) if power <= 10 and base <= _MOST_COST else math.inf
        case ast.BinOp(op=ast.Add() | ast.Sub()):
            return _cost(node.left) + _cost(node.right)
        case ast.BinOp():
            return _cost(node.left) * _cost(node.right)
        case ast.UnaryOp(operand=inner) | ast.Call(args=[inner]):
            return _cost(inner)
    return 1.0


def _expression(node: ast.expr, x: Sequence[Any]) -> Any:
    match node:
        case ast.Constant(value=int() | float() as number):
            return sympy.Rational(*numbers.as_typed(number).as_integer_ratio())
        case ast.Name(id=name):
            return _NAMED.get(name) or x[int(name[1:]) - 1]
        case ast.UnaryOp():
            return _OPERATORS[type(node.op)](_expression(node.operand, x))
        case ast.BinOp():
            return _OPERATORS[type(node.op)](_expression(node.left, x), _expression(node.right, x))
        case ast.Call(func=ast.Name(id=name), args=[inner]):
            return (_NAMED.get(name) or getattr(sympy, name))(_expression(inner, x))
    raise TypeError(node)


def mapped(model: Model) -> list[Any]:
    """What the kernel is given. A component that is too involved is only named."""
    x = axes(len(model.features))
    if not model.feature_map:
        return x
    degree = model.kernel.values.get("degree", 1)
    return [
        _expression(node, x)
        if _cost(node) <= _MOST_COST ** (1 / degree)
        else sympy.Symbol(rf"\psi_{{{k + 1}}}(x)")
        for k, node in enumerate(model.feature_map.components)
    ]


def lifted(model: Model, inputs: Sequence[Any]) -> list[Any] | None:
    """The kernel's own φ of symbols or numbers, if it has few enough components."""
    terms = model.kernel.expansion(len(inputs), _MOST_FEATURES)
    if terms is None:
        return None
    is_rounded = isinstance(inputs[0], float)
    return [
        plain((math.sqrt if is_rounded else sympy.sqrt)(square) * math.prod(inputs[k] for k in of))
        for square, of in terms
    ]


def plain(value: Any) -> Any:
    """A Fraction, if it is one."""
    return Fraction(value.p, value.q) if isinstance(value, sympy.Rational) else value


def surds_at(components: Sequence[Any], point: Sequence[Fraction]) -> list[Any] | None:
    """None unless each value is a fraction or the root of one."""
    place = {
        x: sympy.Rational(*v.as_integer_ratio())
        for x, v in zip(axes(len(point)), point, strict=True)
    }
    values = [each.xreplace(place) for each in components]
    are_surds = all((value**2).is_Rational and value.is_real for value in values)
    return list(map(plain, values)) if are_surds else None


def multiplied_out(w: Sequence[Any], phi: Sequence[Any], b: Any) -> list[tuple[Any, str]]:
    """The terms of wᵀφ(x) + b, with like ones collected."""
    like: dict[Any, list[Any]] = defaultdict(list)
    for weight, component in [*zip(w, phi, strict=True), (b, 1)]:
        for term in sympy.Add.make_args(
            sympy.expand_mul(sympy.expand_multinomial(sympy.S.One * component))
        ):
            number, rest = (
                term.as_independent(*term.free_symbols, as_Add=False)
                if term.free_symbols
                else (term, sympy.S.One)
            )
            like[rest].append(weight * (float(number) if isinstance(weight, float) else number))
    order = sympy.Add(*like).as_ordered_terms(order="grlex")
    return [(plain(total(like[rest])), "" if rest == 1 else sympy.latex(rest)) for rest in order]


def width_of(norm_squared: Fraction) -> Any:
    return plain(sympy.sqrt(4 / norm_squared))

"""Translates the PTX that Triton emits into the C function `step` of `emulator.c`."""

import re

_FLOATS = ("f16", "bf16", "f32", "f64")
_SPECIAL = {"%tid.x": "thread", "%ctaid.x": "program", "%laneid": "lane", "global_smem": "0"}
_RELATIONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_ARITHMETIC = {
    "add": "{0} + {1}",
    "sub": "{0} - {1}",
    "mul": "{0} * {1}",
    "mad": "{0} * {1} + {2}",
    "fma": "fma({0}, {1}, {2})",
    "div": "{0} / {1}",
    "neg": "-{0}",
    "abs": "{0} < 0 ? -{0} : {0}",
    "min": "{0} < {1} ? {0} : {1}",
    "max": "{0} > {1} ? {0} : {1}",
    "not": "~{0}",
    "and": "{0} & {1}",
    "or": "{0} | {1}",
    "xor": "{0} ^ {1}",
    "sqrt": "sqrt({0})",
    "rsqrt": "1 / sqrt({0})",
    "rcp": "1 / {0}",
    "ex2": "exp2({0})",
    "prmt": "permute_bytes({0}, {1}, {2})",
}
_FOR_INTEGERS = {"div": "{1} ? {0} / {1} : -1", "rem": "{1} ? {0} % {1} : -1"}


def _bits(kind):
    return int(re.search(r"\d+", kind)[0])


def _integer(kind):
    return f"{'s' if kind[0] == 's' else 'u'}{_bits(kind)}"


def _decode(raw, kind):
    if kind in _FLOATS:
        return f"from_{kind}({raw})"
    return f"({raw} & 1)" if kind == "pred" else f"(({_integer(kind)}){raw})"


def _encode(value, kind):
    return f"to_{kind}({value})" if kind in _FLOATS else _decode(f"({value})", kind)


def _listed(operand):
    return [each.strip() for each in operand.strip("{} ").split(",")]


class Translation:
    """Each method `_op_<name>` gets an instruction's qualifiers and its operands, and gives its C code."""

    def __init__(self, ptx):
        self.registers, self._waits, statements = {}, 0, []
        lines = ptx.split("\n")
        first = lines.index("{") + 1
        for self._line, line in enumerate(lines[first : lines.index("}", first)], first + 1):
            for statement in line.split("//")[0].split(";"):
                statement = statement.strip().lstrip("{}").strip()
                if statement and not statement.startswith("."):
                    statements.append(self._statement(statement))
        jumps = "".join(f"case {number}: goto resume_{number};" for number in range(1, self._waits + 1))
        body = "\n".join([f"switch (*resume) {{{jumps}}}", *statements])
        self.source = f"static enum Wait step(u64 *r, int *resume, int lane) {{\n{body}\n}}"

    def _statement(self, text):
        if text.endswith(":"):
            return text.replace("$", "") + ";"
        guard, instruction, rest = re.match(r"(?:@(\S+)\s+)?(\S+)\s*(.*)", text).groups()
        name, *qualifiers = instruction.split(".")
        operands = [each.strip() for each in re.findall(r"\{[^}]*\}|\[[^]]*\]|[^,\s][^,]*", rest)]
        if hasattr(self, f"_op_{name}"):
            code = getattr(self, f"_op_{name}")(qualifiers, *operands)
        else:
            code = self._arithmetic(name, qualifiers, *operands)
        return f"if ({self._raw(guard)}) {{{code}}}" if guard else f"{{{code}}}"

    def _raw(self, operand):
        if operand in _SPECIAL:
            return _SPECIAL[operand]
        if operand[:2] in ("0f", "0d"):
            return f"0x{operand[2:]}ull"
        if re.match(r"-?\d", operand):
            return f"((u64){operand.rstrip('U')}ull)"
        if operand[0] == "!":
            return f"!{self._raw(operand[1:])}"
        return f"r[{self.registers.setdefault(operand, len(self.registers))}]"

    def _get(self, operand, kind):
        return _decode(self._raw(operand), kind)

    def _set(self, operand, value, kind):
        return f"{self._raw(operand)} = {_encode(value, kind)};"

    def _address(self, operand):
        return " + ".join(self._raw(term.strip()) for term in operand.strip("[] ").split("+"))

    def _wait(self, reason):
        self._waits += 1
        return f"*resume = {self._waits}; return {reason}; resume_{self._waits}:;"

    def _arithmetic(self, name, qualifiers, target, *sources):
        kind = qualifiers[-1]
        values = [self._get(source, kind) for source in sources]
        if "wide" in qualifiers:
            kind = f"{kind[0]}{2 * _bits(kind)}"
            values = [f"({kind}){values[0]}", values[1], *(self._get(each, kind) for each in sources[2:])]
        if "hi" in qualifiers:
            return self._set(target, f"(__int128){values[0]} * {values[1]} >> {_bits(kind)}", kind)
        forms = _ARITHMETIC if kind in _FLOATS else _ARITHMETIC | _FOR_INTEGERS
        return self._set(target, forms[name].format(*values), kind)

    def _op_ret(self, qualifiers):
        return "*resume = -1; return DONE;"

    def _op_bra(self, qualifiers, label):
        return f"goto {label.replace('$', '')};"

    def _op_bar(self, qualifiers, *operands):
        return self._wait("FOR_WARP" if "warp" in qualifiers else "FOR_PROGRAM")

    def _pointer(self, qualifiers, address, count, writes):
        kind, at = qualifiers[-1], self._address(address)
        size = count * _bits(kind) // 8
        if "global" in qualifiers:
            return f"{_integer(kind)} *p = (void *)global({at}, {size}, {int(writes)}, {self._line});"
        return f"{_integer(kind)} *p = (void *)shared({at}, {size}, {self._line});"

    def _op_ld(self, qualifiers, targets, address):
        if "param" in qualifiers:
            number = re.search(r"param_(\d+)", address)[1]
            return f"{self._raw(targets)} = *({_integer(qualifiers[-1])} *)parameters[{number}];"
        loads = [f"{self._raw(target)} = p[{i}];" for i, target in enumerate(_listed(targets))]
        return self._pointer(qualifiers, address, len(loads), writes=False) + "".join(loads)

    def _op_st(self, qualifiers, address, sources):
        stores = [f"p[{i}] = {self._raw(source)};" for i, source in enumerate(_listed(sources))]
        return self._pointer(qualifiers, address, len(stores), writes=True) + "".join(stores)

    def _with_exchange(self, offered, use):
        return f"exchanged[lane] = {offered}; {self._wait('FOR_WARP')} {use} {self._wait('FOR_WARP')}"

    def _op_shfl(self, qualifiers, target, source, which, *masks):
        other = {"bfly": f"lane ^ {self._raw(which)}", "idx": self._raw(which)}[qualifiers[1]]
        return self._with_exchange(self._raw(source), self._set(target, f"exchanged[({other}) & 31]", "b32"))

    def _matrix_halves(self, qualifiers, matrix):
        """A lane holds two 16-bit numbers of an 8 by 8 matrix, whose rows are at eight lanes' addresses."""
        places = [
            ("lane / 4", f"lane % 4 * 2 + {half}")[:: -1 if "trans" in qualifiers else 1] for half in (0, 1)
        ]
        return [
            f"((u16 *)shared(exchanged[{8 * matrix} + {row}], 16, {self._line}))[{column}]"
            for row, column in places
        ]

    def _op_ldmatrix(self, qualifiers, targets, address):
        halves = [
            (self._raw(each), *self._matrix_halves(qualifiers, i)) for i, each in enumerate(_listed(targets))
        ]
        loads = "".join(f"{target} = {low} | (u32){high} << 16;" for target, low, high in halves)
        return self._with_exchange(self._address(address), loads)

    def _op_stmatrix(self, qualifiers, address, sources):
        halves = [
            (self._raw(each), *self._matrix_halves(qualifiers, i)) for i, each in enumerate(_listed(sources))
        ]
        stores = "".join(f"{low} = {source}; {high} = {source} >> 16;" for source, low, high in halves)
        return self._with_exchange(self._address(address), stores)

    def _op_mov(self, qualifiers, target, source):
        """It also packs and unpacks registers."""
        if qualifiers == ["pred"]:
            return self._set(target, self._raw(source), "pred")
        targets, sources, bits = _listed(target), _listed(source), _bits(qualifiers[-1])
        width = bits // len(sources)
        whole = " | ".join(
            f"(u64)(u{width}){self._raw(each)} << {width * i}" for i, each in enumerate(sources)
        )
        width = bits // len(targets)
        parts = [self._set(each, f"whole >> {width * i}", f"b{width}") for i, each in enumerate(targets)]
        return f"u64 whole = {whole};" + "".join(parts)

    def _op_selp(self, qualifiers, target, a, b, condition):
        return f"{self._raw(target)} = {self._raw(condition)} ? {self._raw(a)} : {self._raw(b)};"

    def _op_cvt(self, qualifiers, target, *sources):
        *modes, to, kind = qualifiers
        assert set(modes) <= {"rn", "rzi"}, qualifiers
        values = [self._get(source, kind) for source in sources]
        if to.endswith("x2"):
            high, low = (_encode(value, to[:-2]) for value in values)
            return self._set(target, f"(u32){high} << 16 | {low}", "b32")
        return self._set(target, f"(s64){values[0]}" if "rzi" in modes else values[0], to)

    def _op_setp(self, qualifiers, targets, a, b):
        """It may compare two pairs of 16-bit numbers at once."""
        (relation, kind), code = qualifiers, ""
        for half, target in enumerate(targets.split("|")):
            x, y = (
                _decode(f"({self._raw(each)} >> {16 * half})", kind.removesuffix("x2")) for each in (a, b)
            )
            unordered = f"({x} != {x} || {y} != {y})"
            if relation in ("nan", "num"):
                test = unordered if relation == "nan" else f"!{unordered}"
            else:
                test = f"{unordered} ? {int(relation.endswith('u'))} : {x} {_RELATIONS[relation[:2]]} {y}"
            code += self._set(target, test, "pred")
        return code

    def _op_shl(self, qualifiers, target, value, count):
        kind, count = qualifiers[-1], self._get(count, "u32")
        return self._set(target, f"{count} < {_bits(kind)} ? {self._get(value, kind)} << {count} : 0", kind)

    def _op_shr(self, qualifiers, target, value, count):
        kind, count = qualifiers[-1], self._get(count, "u32")
        return self._set(target, f"(__int128){self._get(value, kind)} >> ({count} < 64 ? {count} : 64)", kind)

    def _op_bfe(self, qualifiers, target, value, start, length):
        kind, bits = qualifiers[-1], _bits(qualifiers[-1])
        raised = f"({kind})({self._get(value, kind)} << ({bits} - {start} - {length}))"
        return self._set(target, f"{raised} >> ({bits} - {length})", kind)

    def _op_bfi(self, qualifiers, target, field, base, start, length):
        mask = f"(((1ull << {length}) - 1) << {start})"
        merged = f"{self._raw(base)} & ~{mask} | {self._raw(field)} << {start} & {mask}"
        return self._set(target, merged, qualifiers[-1])

    def _op_shf(self, qualifiers, target, low, high, count):
        both, count = (
            f"((u64){self._get(high, 'u32')} << 32 | {self._get(low, 'u32')})",
            f"({self._raw(count)} & 31)",
        )
        return self._set(
            target, f"{both} << {count} >> 32" if "l" in qualifiers else f"{both} >> {count}", "b32"
        )

"""Writes the Python that takes values to C and back.

It is written out for each type and each call, since a frame leaves the interpreter's data out of the processor's
cache, and every further function that a call goes through then costs about a microsecond.
"""

from collections.abc import Callable, Iterable, Iterator

from c_header import Api, Function
from model import Slot, c_fields, class_name, is_description, is_tuple, slots_of_function, slots_of_struct

TO_C = {
    "text": "encoder.text({})", "fls_image": "encoder.image({})", "bool": "bool({})", "fls_time": "ticks_of({})",
    "float": "{} + 0.0", "double": "{} + 0.0",  # Unlike float(), this refuses text.
}
FROM_C = {"text": "text_of({})", "fls_image": "image_of({})", "fls_time": "{} / TICKS_PER_SECOND",
          "fls_sheet": "Sheet()._own({})"}
OUTPUTS = ("out", "out_list")
# The codes of the module `struct`.
NUMBERS = {"bool": "?", "uint8_t": "B", "uint16_t": "H", "int32_t": "i", "uint32_t": "I", "float": "f", "size_t": "N"}


def unprefixed(c_type: str) -> str:
    return c_type.removeprefix("fls_")


def to_c(api: Api, c_type: str, value: str) -> str:
    if c_type in TO_C:
        return TO_C[c_type].format(value)
    if c_type in api.structs:
        return f"encode_{unprefixed(c_type)}(encoder, {value})"
    if c_type in api.objects:
        return f'pointer_of({value}, "{c_type}")'
    return f"enumerator({value}, {class_name(c_type)})" if c_type in api.enums else f'integer({value}, "{c_type}")'


def from_c(api: Api, c_type: str, value: str) -> str:
    if c_type in FROM_C:
        return FROM_C[c_type].format(value)
    if c_type in api.structs:
        return f"decode_{unprefixed(c_type)}({value})"
    return f"{class_name(c_type)}({value})" if c_type in api.enums else value


def slot_to_c(api: Api, slot: Slot, value: str) -> str:
    """For a list or a strided array, it gives two values."""
    if slot.form in ("list", "array", "strided"):
        return f'encoder.{slot.form}("{slot.type}", {value})'
    if slot.form == "fixed":
        return f"tuple({to_c(api, slot.type, 'item')} for item in counted({value}, {slot.count}))"
    converted = to_c(api, slot.type, value)
    if slot.form == "value":
        return converted
    boxed = converted if slot.type in api.structs else f'ctype("{slot.type}")({converted})'
    address = f"encoder.address({boxed})"
    return address if slot.form == "keywords" else f"None if {value} is None else {address}"


def slot_from_c(api: Api, slot: Slot) -> str:
    field = f"value.{slot.c_name}"
    if slot.form == "value":
        return from_c(api, slot.type, field)
    if slot.form == "optional":
        pointee = f'items_at({field}, "{slot.type}", 1)[0]'
        return f"{from_c(api, slot.type, pointee)} if {field} else None"
    items = f'items_at({field}, "{slot.type}", value.{slot.count})' if slot.form == "list" else field
    return f"tuple({from_c(api, slot.type, 'item')} for item in {items})"


def new_struct(api: Api, struct: str) -> str:
    return f'c.{struct}.from_buffer_copy(defaults_of("{struct}"))' if is_description(api, struct) else f"c.{struct}()"


def numbers_of(api: Api, struct: str) -> list[list[str]] | None:
    """The codes of each field's numbers, if the struct is a tuple of numbers, and of tuples of one kind of those."""
    if not is_tuple(api, struct) or len(slots_of_struct(api, struct)) != len(c_fields(api, struct)):
        return None
    fields = []
    for slot in slots_of_struct(api, struct):
        inner = numbers_of(api, slot.type) if slot.type in api.structs else [[NUMBERS.get(slot.type, "")]]
        if slot.form != "value" or not inner or inner != [inner[0][:1]] * len(inner) or not inner[0][0]:
            return None
        fields.append([code for code, in inner])
    return fields


def packing_of(struct: str, fields: list[list[str]]) -> tuple[str, list[str]]:
    """A global, and statements that write a tuple of numbers in one step. Any other value falls through them."""
    names = [[f"number{place}_{part}" for part in range(len(codes))] for place, codes in enumerate(fields)]
    pattern = ", ".join(own[0] if len(own) == 1 else f"({', '.join(own)})" for own in names)
    return f'pack_{unprefixed(struct)} = struct.Struct("{"".join(sum(fields, []))}").pack_into', [
        "try:", f"    [{pattern}] = value", f"    pack_{unprefixed(struct)}(into, at, {', '.join(sum(names, []))})",
        "    return", "except (TypeError, ValueError, OverflowError, struct.error):", "    pass"]


def assignment(api: Api, struct: str, result: str, slot: Slot, value: str) -> str:
    """It takes ctypes microseconds to assign a whole struct to a field, so the usual ones are written in place."""
    place = f"{result}, c.{struct}.{slot.c_name}.offset"
    if slot.form == "array":
        return f'encoder.write_array({place}, "{slot.type}", {value})'
    if slot.form == "value" and slot.type in api.structs and numbers_of(api, slot.type):
        return f"write_{unprefixed(slot.type)}(encoder, {place}, {value})"
    target = f"{result}.{slot.c_name}" + (f", {result}.{slot.count}" if slot.form == "list" else "")
    return f"{target} = {slot_to_c(api, slot, value)}"


def assignments(api: Api, struct: str, result: str, value_of: Callable[[Slot], str]) -> Iterator[str]:
    """Sets the fields of a struct. In a description, None stands for the default."""
    yield "try:"
    for slot in slots_of_struct(api, struct):
        value, indent = value_of(slot), "    "
        if is_description(api, struct):
            yield f"    if {value if value.isidentifier() else f'(each := {value})'} is not None:"
            value, indent = value if value.isidentifier() else "each", "        "
        yield f'{indent}field = "{slot.name}"'
        yield indent + assignment(api, struct, result, slot, value)
    yield from ("except (TypeError, Error) as error:", '    error.args = (f"{field}: {error}",)', "    raise")


def encoder_of(api: Api, struct: str) -> Iterator[str]:
    """A description is a mapping. Any other struct has a class."""
    kind, is_mapping = class_name(struct), is_description(api, struct)
    if is_mapping:
        lines = [f"value = fields_of(value, {kind})"]
    else:
        lines = [f"if not isinstance(value, {kind}):", f"    value = {kind}(*sequence_of(value, {kind}))"]
    if struct == "fls_tween_desc":
        lines.append("value, result.properties = tween_properties(value, TweenProperty)")
    lines += assignments(api, struct, "result",
                         lambda slot: f'value.get("{slot.name}")' if is_mapping else f"value.{slot.name}")
    if fields := numbers_of(api, struct):
        packer, packing = packing_of(struct, fields)
        yield f"{packer}\ndef write_{unprefixed(struct)}(encoder: Encoder, into: Any, at: int, value: Any) -> None:"
        yield from (f"    {line}" for line in (*packing, f"result = c.{struct}.from_buffer(into, at)", *lines))
        lines = [f"write_{unprefixed(struct)}(encoder, result, 0, value)"]
    yield f"def encode_{unprefixed(struct)}(encoder: Encoder, value: Any) -> Any:"
    yield from (f"    {line}" for line in (f"result = {new_struct(api, struct)}", *lines, "return result"))


def decoder_of(api: Api, struct: str) -> Iterator[str]:
    form = "{name}={value}" if is_description(api, struct) else "{value}"
    fields = (form.format(name=slot.name, value=slot_from_c(api, slot)) for slot in slots_of_struct(api, struct))
    yield f"def decode_{unprefixed(struct)}(value: Any) -> {class_name(struct)}:"
    kind = class_name(struct)
    # The constructor of a named tuple is one more function of Python's.
    call = f"tuple.__new__({kind}, ({{}},))" if is_tuple(api, struct) else f"{kind}({{}})"
    yield f"    return {call.format(', '.join(fields))}"


def reachable_types(api: Api, c_types: Iterable[str]) -> list[str]:
    """Those types, and those of their fields at any depth."""
    found = list(dict.fromkeys(c_types))
    for c_type in found:
        if c_type in api.structs and c_type != "fls_image":
            found += sorted({slot.type for slot in slots_of_struct(api, c_type)} - set(found))
    return found


def converters(api: Api, generated: list[Function]) -> Iterator[str]:
    """An encoder for each type that any function takes, and a decoder for each that a generated one returns."""
    slots = [slot for function in api.functions.values() for slot in slots_of_function(api, function)]
    inputs = [slot.type for slot in slots if slot.form not in OUTPUTS and slot.type not in api.callbacks]
    results = [slot.type for function in generated for slot in slots_of_function(api, function) if slot.form in OUTPUTS]
    given = reachable_types(api, inputs)
    taken = reachable_types(api, results + [function.result.type for function in generated])
    for struct in sorted(api.structs.keys() - {"fls_image"}):
        yield from encoder_of(api, struct) if struct in given else ()
        yield from decoder_of(api, struct) if struct in taken else ()
    yield "ENCODINGS.update({"
    yield from (f'    "{c_type}": lambda encoder, value: {to_c(api, c_type, "value")},' for c_type in given)
    yield "})"


def call_of(api: Api, function: Function, values: list[str], stacklevel: int) -> tuple[list[str], str]:
    """The statements that call a function with a value for each slot that it reads, and then what that gives."""
    lines, arguments = [], []
    remaining = iter(values)
    result = from_c(api, function.result.type, "result")
    code = ", result" if function.result.type == "fls_result" else ""
    call = f'result = function("{function.name}")({{}})\ncheck({stacklevel}{code})'
    for place, slot in enumerate(slots_of_function(api, function)):
        is_struct = slot.type in api.structs
        if slot.form == "length":
            arguments.append("encoder.length or 0")
        elif slot.form == "out":
            lines.append("out = " + (new_struct(api, slot.type) if is_struct else f'ctype("{slot.type}")()'))
            arguments.append("addressof(out)")
            result = from_c(api, slot.type, "out" if is_struct else "out.value")
            result += " if result else None" if function.result.type == "bool" else ""
        elif slot.form == "out_list":
            assert function.parameters[-1].name == "capacity", function.name
            call = f'result = listed_by("{function.name}", "{slot.type}", {{}})'
            result = f"[{from_c(api, slot.type, 'item')} for item in result]"
        elif slot.form == "keywords" and slot.type != "fls_tween_desc":  # That one depends on which are given.
            next(remaining)
            lines.append(f"given{place} = {new_struct(api, slot.type)}")
            lines += assignments(api, slot.type, f"given{place}", lambda field: field.name)
            arguments.append(f"addressof(given{place})")
        else:
            lines.append(f"given{place} = {slot_to_c(api, slot, next(remaining))}")
            if slot.form == "list" and slot.type == "fls_sprite_id":
                lines.append(f"encoder.expect_length(given{place}[1])")
            arguments.append(f"*given{place}" if slot.form in ("list", "strided") else f"given{place}")
    lines += call.format(", ".join(arguments)).splitlines()
    if any("encoder" in line for line in lines):
        lines.insert(0, "encoder = Encoder()")
    return lines, result

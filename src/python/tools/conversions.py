"""Writes the Python that takes values to C and back.

It is written out for each type and each call, since a frame leaves the interpreter's data out of the processor's
cache, and every further function that a call goes through then costs about a microsecond.
"""

from collections.abc import Iterable, Iterator

from c_header import Api, Function
from model import Slot, class_name, is_description, slots_of_function, slots_of_struct

TO_C = {
    "text": "encoder.text({})", "fls_image": "encoder.image({})", "bool": "bool({})", "fls_time": "ticks_of({})",
    "float": "{} + 0.0", "double": "{} + 0.0",  # Unlike float(), this refuses text.
}
FROM_C = {"text": "text_of({})", "fls_image": "image_of({})", "fls_time": "{} / TICKS_PER_SECOND",
          "fls_sheet": "Sheet()._own({})"}
OUTPUTS = ("out", "out_list")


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


def encoder_of(api: Api, struct: str) -> Iterator[str]:
    """A description is a mapping, in which None stands for the default. Any other struct has a class."""
    kind, is_mapping = class_name(struct), is_description(api, struct)
    yield f"def encode_{unprefixed(struct)}(encoder: Encoder, value: Any) -> Any:"
    yield f"    result = {new_struct(api, struct)}"
    if is_mapping:
        yield f"    value = fields_of(value, {kind})"
    else:
        yield f"    if not isinstance(value, {kind}):\n        value = {kind}(*sequence_of(value, {kind}))"
    if struct == "fls_tween_desc":
        yield "    value, result.properties = tween_properties(value, TweenProperty)"
    yield "    try:"
    for slot in slots_of_struct(api, struct):
        target = f"result.{slot.c_name}" + (f", result.{slot.count}" if slot.form == "list" else "")
        if is_mapping:
            yield f'        if (each := value.get(field := "{slot.name}")) is not None:'
            yield f"            {target} = {slot_to_c(api, slot, 'each')}"
        else:
            yield f'        field = "{slot.name}"\n        {target} = {slot_to_c(api, slot, "value." + slot.name)}'
    yield "    except (TypeError, Error) as error:"
    yield '        error.args = (f"{field}: {error}",)\n        raise\n    return result'


def decoder_of(api: Api, struct: str) -> Iterator[str]:
    form = "{name}={value}" if is_description(api, struct) else "{value}"
    fields = (form.format(name=slot.name, value=slot_from_c(api, slot)) for slot in slots_of_struct(api, struct))
    yield f"def decode_{unprefixed(struct)}(value: Any) -> {class_name(struct)}:"
    yield f"    return {class_name(struct)}({', '.join(fields)})"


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
    call = f'result = function("{function.name}")({{}})\ncheck({stacklevel})'
    for place, slot in enumerate(slots_of_function(api, function)):
        is_struct = slot.type in api.structs
        if slot.form == "length":
            arguments.append("encoder.length or 0")
        elif slot.form == "out":
            lines.append("out = " + (new_struct(api, slot.type) if is_struct else f'ctype("{slot.type}")()'))
            arguments.append("byref(out)")
            result = from_c(api, slot.type, "out" if is_struct else "out.value")
            result += " if result else None" if function.result.type == "bool" else ""
        elif slot.form == "out_list":
            assert function.parameters[-1].name == "capacity", function.name
            call = f'result = listed_by("{function.name}", "{slot.type}", {{}})'
            result = f"[{from_c(api, slot.type, 'item')} for item in result]"
        else:
            lines.append(f"given{place} = {slot_to_c(api, slot, next(remaining))}")
            if slot.form == "list" and slot.type == "fls_sprite_id":
                lines.append(f"encoder.expect_length(given{place}[1])")
            arguments.append(f"*given{place}" if slot.form in ("list", "strided") else f"given{place}")
    lines += call.format(", ".join(arguments)).splitlines()
    if any("encoder" in line for line in lines):
        lines.insert(0, "encoder = Encoder()")
    return lines, result

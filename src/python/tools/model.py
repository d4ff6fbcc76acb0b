"""Works out from the C API's conventions what each field and parameter is in Python."""

import keyword
import re
from dataclasses import dataclass, replace

import python_names
from c_header import Api, Function, Variable

COUNT = re.compile(r"(\w+_)?count|size")


@dataclass
class Slot:
    """A field, or one or two parameters. It holds its type by one of these forms:

    value               as it is
    pointer, optional   through a pointer, which for the second may be null
    keywords            a description through a pointer, whose fields are a function's keywords
    list                a pointer, and then a count
    fixed               an array within a struct
    array, strided      an `fls_array`, or a pointer and then a stride; all those of a call have one length
    length              that length
    out, out_list       the function writes one, or as many as fit
    """

    name: str
    form: str
    type: str
    c_name: str = ""
    count: str | int = ""  # The field that has the length of a list, or the length of an array.


def class_name(c_name: str) -> str:
    return python_names.TYPES.get(c_name) or c_name.removeprefix("fls_").title().replace("_", "")


def python_name(name: str) -> str:
    name = "seconds" if name == "ticks" else name  # Python gives times in seconds.
    return name + "_" if keyword.iskeyword(name) or name == "bytes" else name


def is_description(api: Api, c_type: str) -> bool:
    return c_type.replace("fls_", "fls_init_") in api.functions and c_type in api.structs


def is_tuple(api: Api, struct: str) -> bool:
    """Whether its class is one. A tuple has methods called `index` and `count`."""
    return not (is_description(api, struct) or struct.endswith("_id")
                or {"index", "count"} & {slot.name for slot in slots_of_struct(api, struct)})


def c_fields(api: Api, struct: str) -> list[Variable]:
    """The fields as ctypes has them. They have the layout of C's."""
    fields = []
    listed = iter(api.structs[struct].fields)
    for field in listed:
        if name := python_names.SIZES.get(f"{struct}.{field.name}"):
            next(listed)
            field = Variable(name, "fls_size")
        field = replace(field, name=field.name + "_") if keyword.iskeyword(field.name) else field
        fields.append(replace(field, type="fls_matrix") if field.name == "matrix" else field)
    return fields


def slots_of_struct(api: Api, struct: str) -> list[Slot]:
    slots = []
    fields = c_fields(api, struct)
    counts = set()
    for field, after in zip(fields, [*fields[1:], Variable("", "")]):
        path = f"{struct}.{field.name}"
        if field.name in counts or {path, field.name} & python_names.HIDDEN_FIELDS:
            continue
        if field.type == "void" or field.type in api.callbacks:
            continue
        slot = Slot(python_name(python_names.FIELDS.get(path, field.name)), "value", field.type, field.name)
        if field.type == "fls_array":
            slot.form, slot.type = "array", field.comment.split("`")[1]
        elif field.pointers and after.type == "size_t" and not after.pointers and COUNT.fullmatch(after.name):
            slot.form, slot.count = "list", after.name
            counts.add(after.name)
        elif field.pointers:
            slot.form = "optional"
        elif named := re.match(r"An `(fls_\w+)`", field.comment):
            slot.type = named[1]
        elif field.length:
            slot.form, slot.count = "fixed", field.length
        slots.append(slot)
    return slots


def form_of(api: Api, function: Function, parameter: Variable, after: Variable) -> str:
    if not parameter.pointers:
        return "array" if parameter.type == "fls_array" else "length" if parameter.name == "count" else "value"
    if after.name == "capacity":
        return "out_list"
    if after.name == "stride":
        return "strided"
    if parameter.const and after.type == "size_t" and COUNT.fullmatch(after.name) and parameter.name != "art":
        return "list"
    if parameter.type in api.objects:
        return "value"
    if not parameter.const:
        return "out"
    may_be_null = "null" in function.comment and parameter.type not in ("fls_camera", "fls_pixel_camera")
    return "optional" if may_be_null else "pointer"


def slots_of_function(api: Api, function: Function) -> list[Slot]:
    slots = []
    parameters = list(function.parameters)
    while parameters:
        parameter = parameters.pop(0)
        form = form_of(api, function, parameter, parameters[0] if parameters else Variable("", ""))
        if form in ("out_list", "strided", "list"):
            parameters.pop(0)
        if parameter.name in ("desc", "arrays"):
            form = "keywords"
        c_type = {"fls_array": "float", "void": "uint8_t"}.get(parameter.type, parameter.type)
        slots.append(Slot(python_name(parameter.name), form, c_type))
    return slots

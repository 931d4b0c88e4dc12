"""Follows what game.py does as it loads: imports, definitions, decorators and plain assignments.

Any other code is only searched for what it refers to, which is `hidden` from then on. A hidden function may
be a word, though nothing can be said of its signature. A hidden `trigger` may have made a word of any name.
"""

from __future__ import annotations

import ast
import typing
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import cavort
from cavort.base.files import read_bytes, read_text
from cavort.model.limits import MAX_FILE_BYTES
from cavort.project.static_python.annotations import read_annotation
from cavort.project.static_python.modules import find_module, parse
from cavort.project.static_python.symbols import (
    UNKNOWN,
    Definition,
    Expression,
    Installed,
    Known,
    Module,
    OneOf,
    Symbol,
    Undefined,
    alternatives,
)

# Through these, code reaches functions that it does not name.
_DYNAMIC = (
    *(f"builtins.{each}" for each in ("globals", "locals", "vars", "exec", "eval", "__import__")),
    *(f"importlib.{each}" for each in ("import_module", "util", "machinery")),
    *("sys.modules", "sys._getframe", "runpy", "pkgutil"),
)
_NAMESPACES = ("__globals__", "f_globals", "f_locals")
_SIGNATURE = ("__annotations__", "__defaults__", "__signature__", "__wrapped__", "__code__")
_EXPORTS = {"cavort": cavort.__all__, "typing": typing.__all__}


class Evaluator:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._modules: dict[str, Module] = {}
        self._is_sure = True  # that the statement at hand is run
        self.game = Module("", folder / "game.py", names={"__name__": Known("cavort_game")})
        self.hidden: set[Definition] = set()
        self.maybe_marked: set[str] = set()  # by the decorator of an installed package
        self.may_make_any_word = False
        self.may_make_any_kit = False
        self.spelled: set[str] = (
            set()
        )  # the strings and functions of hidden code, after which it may name words
        self.imports_unseen_names = False
        self.uses_packages = False  # that may hold words

    @property
    def files(self) -> list[Path]:
        return [each.file for each in (self.game, *self._modules.values()) if each.file]

    def evaluate_game(self) -> None:
        file = self._folder / "game.py"
        try:
            self._block(parse(read_text(file, MAX_FILE_BYTES), file).body, self.game)
        except (RecursionError, MemoryError):  # which is how the parser too tells of deep nesting
            self.may_make_any_word = True

    def lookup(self, module: Module, node: ast.expr) -> Symbol:
        """What a literal or a dotted name stands for."""
        match node:
            case ast.Constant(value):
                return Known(value)
            case ast.UnaryOp(ast.USub(), ast.Constant(int(number) | float(number))):
                return Known(-number)
            case ast.List(items) | ast.Tuple(items) if all(isinstance(each, ast.Constant) for each in items):
                return Known(tuple(ast.literal_eval(node)))
            case ast.Name(name):
                return module.lookup(name)
            case ast.Attribute(owner, name):
                return self._attribute(self.lookup(module, owner), name)
        return UNKNOWN

    def _attribute(self, owner: Symbol, name: str) -> Symbol:
        if isinstance(owner, Installed):
            return Installed(f"{owner.name}.{name}")
        if not isinstance(owner, Module):
            return UNKNOWN
        if name in owner.names:
            return owner.names[name]
        return self._submodule(owner, name)

    # Statements.

    def _block(self, statements: Iterable[ast.stmt], module: Module) -> None:
        for each in statements:
            self._statement(each, module)

    def _statement(self, node: ast.stmt, module: Module) -> None:
        match node:
            case ast.Import() | ast.ImportFrom():
                self._import(node, module)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                self._bind(module, node.name, self._define(node, module))
            case ast.Assign(targets, value) if all(isinstance(each, ast.Name) for each in targets):
                symbol = self._evaluate(value, module)
                for target in targets:
                    self._bind(module, ast.unparse(target), symbol)
            case ast.AnnAssign(ast.Name(name), _, given):
                if given:
                    self._bind(module, name, self._evaluate(given, module))
            case ast.Expr(value):
                self._evaluate(value, module)
            case ast.Delete(targets) if self._is_sure and all(isinstance(each, ast.Name) for each in targets):
                for target in targets:
                    module.names.pop(ast.unparse(target), None)
            case ast.If(test, then, otherwise):
                if (holds := self._holds(test, module)) is not None:
                    self._block(then if holds else otherwise, module)
                else:
                    self._hide_code(test, module)
                    with self._being_sure(False):
                        self._block([*then, *otherwise], module)
            case ast.Try(body, handlers, otherwise, last):
                with self._being_sure(False):
                    self._block(
                        [*body, *otherwise, *(line for each in handlers for line in each.body)], module
                    )
                self._block(last, module)
            case _:
                self._hide_code(node, module)

    @contextmanager
    def _being_sure(self, is_sure: bool) -> Iterator[None]:
        before, self._is_sure = self._is_sure, is_sure
        yield
        self._is_sure = before

    def _bind(self, module: Module, name: str, symbol: Symbol) -> None:
        if not self._is_sure and (old := module.names.get(name, symbol)) != symbol:
            symbol = OneOf(tuple(dict.fromkeys((*alternatives(old), *alternatives(symbol)))))
        module.names[name] = symbol

    def _holds(self, test: ast.expr, module: Module) -> bool | None:
        match test:
            case ast.UnaryOp(ast.Not(), operand):
                return None if (holds := self._holds(operand, module)) is None else not holds
            case ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]):
                return False
        match self.lookup(module, test):
            case Known(bool(value)):
                return value
            case Installed("typing.TYPE_CHECKING"):
                return False
        return None

    def _evaluate(self, node: ast.expr, module: Module) -> Symbol:
        symbol = self.lookup(module, node)
        if symbol == UNKNOWN and (makes := self._makes(node, module)):
            self._hide_parts(node, module)
            return Expression(node, module.as_now(), makes)
        match node:
            case ast.Call(called, [argument], []) | ast.Call(called, [], [ast.keyword(str(), argument)]):
                if isinstance(marker := self.lookup(module, called), Installed) and marker.marker:
                    return self._decorate(self._evaluate(argument, module), marker)
            case ast.Subscript() | ast.BinOp():
                if isinstance(alias := read_annotation(node, partial(self.lookup, module)), Known):
                    return alias
        if symbol == UNKNOWN:
            self._hide_code(node, module)
        return UNKNOWN if isinstance(symbol, Undefined) else symbol

    def _makes(self, node: ast.AST, module: Module) -> str:
        called = self.lookup(module, node.func) if isinstance(node, ast.Call) else None
        if isinstance(called, Installed) and called.is_cavort and called.last in ("Kit", "event"):
            return called.last
        return "tuple" if isinstance(node, ast.Tuple) else ""

    def _hide_parts(self, node: ast.AST, module: Module) -> None:
        """Of an `Expression`: all that does more than name something."""
        for part in ast.iter_child_nodes(node):
            if isinstance(part, ast.keyword | ast.List) or self._makes(part, module):
                self._hide_parts(part, module)
            elif not (isinstance(part, ast.expr) and self.lookup(module, part) != UNKNOWN):
                self._hide_code(part, module)

    # Definitions.

    def _define(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef, module: Module) -> Symbol:
        definition = Definition(node, module, self._is_sure and not getattr(node, "type_params", None))
        if isinstance(node, ast.ClassDef):
            definition.scope = module.as_now()
        else:
            self._read_signature(definition, node.args, node.returns)
        for decorator in reversed(node.decorator_list):
            self._decorate(definition, self._evaluate(decorator, module))
        return definition

    def _read_signature(self, definition: Definition, args: ast.arguments, result: ast.expr | None) -> None:
        module, positional = definition.module, [*args.posonlyargs, *args.args]
        for each, default in zip(reversed(positional), reversed(args.defaults), strict=False):
            definition.defaults[each.arg] = self._default(default, module)
        parameters = (each for each in (*positional, args.vararg, *args.kwonlyargs, args.kwarg) if each)
        for name, written in (*((each.arg, each.annotation) for each in parameters), ("return", result)):
            if written and (module.postpones_annotations or isinstance(written, ast.Constant)):
                definition.annotations[name] = Known(ast.unparse(written))
            elif written:
                symbol = read_annotation(written, partial(self.lookup, module))
                # A string inside it may name what comes further down.
                is_early = isinstance(symbol, Undefined)
                definition.annotations[name] = Known(ast.unparse(written)) if is_early else symbol

    def _default(self, node: ast.expr, module: Module) -> Symbol:
        if isinstance(node, ast.List | ast.Tuple | ast.Set | ast.Dict | ast.Call):
            with suppress(ValueError, TypeError):
                return Known(ast.literal_eval(node))
        return self._evaluate(node, module)

    def _decorate(self, symbol: Symbol, decorator: Symbol) -> Symbol:
        """Any other decorator than cavort's is taken to keep the name, unless it is seen to set one."""
        installed = decorator if isinstance(decorator, Installed) else None
        if not isinstance(symbol, Definition):
            self.may_make_any_word = True
        elif installed and installed.marker:
            symbol.markers.append(installed.marker)
        else:
            symbol.is_as_written = False
            if installed and installed.may_hold_words:
                self.maybe_marked.add(symbol.node.name)
            else:
                self._hide(decorator, set())
        return symbol

    # Imports.

    def _import(self, node: ast.Import | ast.ImportFrom, module: Module) -> None:
        if isinstance(node, ast.Import):
            for each in node.names:
                whole, top = self._module(each.name), each.name.partition(".")[0]
                self._bind(module, each.asname or top, whole if each.asname else self._module(top))
            return
        package = module.name.split(".")[: -1 if module.folder is None else None]
        start = package[: len(package) + 1 - node.level] if node.level else []
        source = self._module(".".join([*start, *filter(None, [node.module])]))
        for each in node.names:
            module.postpones_annotations |= (node.module, each.name) == ("__future__", "annotations")
            for name in self._exports(source) if each.name == "*" else [each.name]:
                self._bind(module, each.asname or name, self._attribute(source, name))

    def _exports(self, source: Symbol) -> Iterable[str]:
        if not isinstance(source, Module):
            if isinstance(source, Installed) and source.may_hold_words:
                self.may_make_any_word = self.imports_unseen_names = True
            return _EXPORTS.get(source.name, ()) if isinstance(source, Installed) else ()
        match source.names.get("__all__"):
            case None:
                return [name for name in source.names if not name.startswith("_")]
            case Known(tuple(names)):
                return [name for name in names if isinstance(name, str) and name.isidentifier()]
        return [name for name in source.names if not name.startswith("__")]

    def _module(self, name: str) -> Symbol:
        above, _, last = name.rpartition(".")
        if above:
            owner = self._module(above)
            return self._submodule(owner, last) if isinstance(owner, Module) else Installed(name)
        return self._load(self._folder, name) if name else Installed(".")

    def _submodule(self, package: Module, name: str) -> Symbol:
        dotted = f"{package.name}.{name}"
        is_new = dotted not in self._modules
        found = self._load(package.folder, dotted) if package.folder else Installed(dotted)
        if is_new and isinstance(found, Module):
            package.names[name] = found
        return found

    def _load(self, folder: Path, name: str) -> Symbol:
        if name in self._modules:
            return self._modules[name]
        module = find_module(folder, name)
        if module is None or (module.file and module.file.stat().st_size > MAX_FILE_BYTES):
            self.uses_packages |= Installed(name).may_hold_words
            return Installed(name)
        self._modules[name] = module
        module.names["__name__"] = Known(name)
        if module.file:
            with self._being_sure(True):
                self._block(parse(read_bytes(module.file, MAX_FILE_BYTES), module.file).body, module)
        return module

    # Code that is not followed.

    def _hide_code(self, node: ast.AST, module: Module) -> None:
        reached: set[object] = set()
        with self._being_sure(False):
            self._search(node, module, reached)
            for name in _bound_in(node):
                self._bind(module, name, UNKNOWN)
        if not reached.isdisjoint(_SIGNATURE):
            for each in (each for each in reached if isinstance(each, Definition)):
                each.is_as_written = False

    def _search(self, node: ast.AST, module: Module, reached: set[object]) -> None:
        """Hide all that the code refers to. `reached` gathers that, and the names of attributes."""
        match node:
            case ast.Import() | ast.ImportFrom():
                self._import(node, module)
            case ast.Global(names):
                for name in names:
                    self._bind(module, name, UNKNOWN)
            case ast.Name("__all__"):
                self._bind(module, "__all__", UNKNOWN)
            case ast.Constant("__name__") | ast.Attribute(_, "__name__", ast.Store()):
                self.may_make_any_word = True
            case ast.Constant(str(name)) | ast.FunctionDef(name):
                reached.add(name)
                self.spelled.add(name)
            case ast.Attribute(owner, name, context):
                reached.add(name)
                self.may_make_any_word |= name in _NAMESPACES
                if isinstance(home := self.lookup(module, owner), Module) and not isinstance(
                    context, ast.Load
                ):
                    self._bind(home, name, UNKNOWN)
        if isinstance(node, ast.Name | ast.Attribute) and (symbol := self.lookup(module, node)) != UNKNOWN:
            self._hide(symbol, reached)
        elif not (isinstance(node, ast.Attribute) and self._is_member(node, module)):
            for child in ast.iter_child_nodes(node):
                self._search(child, module, reached)

    def _is_member(self, node: ast.Attribute, module: Module) -> bool:
        """If so, the rest of its module stays in sight."""
        return isinstance(self.lookup(module, node.value), Module)

    def _hide(self, symbol: Symbol, reached: set[object]) -> None:
        if symbol in reached:
            return
        reached.add(symbol)
        match symbol:
            case Installed(name):
                is_dynamic = any(f"{name}.".startswith(f"{each}.") for each in _DYNAMIC)
                is_marker = name == "cavort" or symbol.marker is not None
                self.may_make_any_word |= is_dynamic or is_marker or symbol.may_hold_words
                self.may_make_any_kit |= symbol.is_cavort and symbol.last == "Kit"
            case Expression(node, module):
                self._search(node, module, reached)
            case Known(value):
                self.spelled.update(map(str, value if isinstance(value, tuple) else [value]))
            case OneOf(choices):
                for choice in choices:
                    self._hide(choice, reached)
            case Module(names=names):
                for member in list(names.values()):
                    self._hide(member, reached)
            case Definition(node, module):
                self.hidden.add(symbol)
                self.spelled.add(node.name)
                defaults = [] if isinstance(node, ast.ClassDef) else [node.args]
                with self._being_sure(False):
                    for part in (*getattr(node, "bases", ()), *defaults, *node.body):
                        self._search(part, module, reached)


def _bound_in(code: ast.AST) -> Iterator[str]:
    for node in ast.walk(code):
        match node:
            case ast.Name(name, ast.Store() | ast.Del()) | ast.FunctionDef(name) | ast.ClassDef(name):
                yield name

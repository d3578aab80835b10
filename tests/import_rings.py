"""An import-linter contract: no module reaches itself through its imports, however late."""

from graphlib import CycleError, TopologicalSorter

from importlinter import Contract, ContractCheck, output


class NoRings(Contract):
    def check(self, graph, verbose):
        imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
        rings = []
        while ring := _a_ring(imports):
            rings.append(ring)
            imports[ring[0]] = imports[ring[0]] - {ring[1]}
        return ContractCheck(kept=not rings, metadata={"rings": rings})

    def render_broken_contract(self, check):
        for ring in check.metadata["rings"]:
            output.print_error(" -> ".join(ring))


def _a_ring(imports):
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as cycle:
        return cycle.args[1][::-1]
    return None

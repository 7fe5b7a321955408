"""What a table holds, in a form that is easy to compare."""


def blocks(table):
    found = (block for part in table.parts for block in part.load())
    return {table.names[position]: block for block in found for position in block.columns}


def columns(table):
    """Each column's values by name, with None for a missing one."""
    loaded = blocks(table)
    return {name: _values(loaded[name], position) for position, name in enumerate(table.names)}


def _values(block, position):
    cells = block.values[:, block.columns.tolist().index(position)].tolist()
    if block.labels is not None:
        return [None if code < 0 else block.labels[code] for code in cells]
    return [None if cell != cell else int(cell) if block.whole else cell for cell in cells]

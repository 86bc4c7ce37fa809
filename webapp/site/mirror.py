"""The data folder as records for the browser's storage. The folder itself lies in memory there."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from webapp.services.backups import last_replaced
from webapp.store import DATABASE, Store

_BLOCK_BYTES = 32 * 1024
"""The database is kept in blocks, so that an entry does not write the whole history again."""
_FOLDERS = ("photos", "backups")


class Mirror:
    def __init__(self, folder: Path, records: Iterable[tuple[str, bytes]]) -> None:
        """Fills the folder with what is stored, in place of what it held."""
        self._folder = folder
        self._blocks: dict[str, bytes] = {}
        self._state: object = None
        shutil.rmtree(folder, ignore_errors=True)
        for name in _FOLDERS:
            (folder / name).mkdir(parents=True)
        for name, data in records:
            if name.startswith(DATABASE):
                self._blocks[name] = bytes(data)
            else:
                (folder / name).write_bytes(data)
        (folder / DATABASE).write_bytes(b"".join(block for _, block in sorted(self._blocks.items())))
        self._files = self._listed()

    def changes(self, store: Store) -> dict[str, bytes | None]:
        """Since the last call, with None for what is gone. No file changes unless the database does."""
        state = store.db.execute("PRAGMA data_version").fetchone(), store.db.conn.total_changes
        if state == self._state:
            return {}
        image, files = store.db.conn.serialize(), self._listed()
        blocks = {
            f"{DATABASE}/{start // _BLOCK_BYTES:08}": image[start : start + _BLOCK_BYTES]
            for start in range(0, len(image), _BLOCK_BYTES)
        }
        changes: dict[str, bytes | None] = dict.fromkeys({*self._files, *self._blocks} - {*files, *blocks})
        changes |= {name: block for name, block in blocks.items() if block != self._blocks.get(name)}
        changes |= {name: (self._folder / name).read_bytes() for name in files - self._files}
        self._state, self._blocks, self._files = state, blocks, files
        return changes

    def _listed(self) -> set[str]:
        """Nobody can reach `backups` to tidy it, so only the copy that a page offers is kept."""
        files = filter(None, [*(self._folder / "photos").iterdir(), last_replaced(self._folder)])
        return {file.relative_to(self._folder).as_posix() for file in files}

from wmcore.house.files import MAX_FILE
from wmcore.house.weapons import MAX_WEAPONS


def pins():
    yield f"{MAX_WEAPONS} weapons and be up to {MAX_FILE // 2**20} MB"

"""For the save file: a value that a menu sets is a setting, so its latest change is the one to keep."""


def is_setting(function_name: str) -> bool:
    return function_name.startswith("menu_")

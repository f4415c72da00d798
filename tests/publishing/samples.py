import json

import yaml

PUBLIC, INSTITUTE = "https://public.example/kg/", "https://institute.example/kg/"


def write_catalogue(folder, settings, *pages):
    """A catalogue with one YAML file for each page. Returns its folder of records."""
    (folder / "records").mkdir(parents=True, exist_ok=True)
    (folder / "kg.toml").write_text(settings, "utf-8")
    for page in pages:
        page = {"id": page["id"], "name": page["id"].title(), "category": "math", **page}
        (folder / f"records/{page['id']}.yaml").write_text(yaml.safe_dump(page, sort_keys=False), "utf-8")
    return folder / "records"


def files_holding(text, *folders):
    files = (path for folder in folders for path in (folder, *folder.rglob("*")) if path.is_file())
    return [path for path in files if text.encode() in path.read_bytes()]


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def findings(kg, *arguments, cwd, code=0):
    return json.loads(kg("validate", *arguments, "--format", "json", cwd=cwd, code=code).stdout)

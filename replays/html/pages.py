"""Self-contained web pages, in which everybody's words are escaped."""

import jinja2


def render(package: str, template: str, **values: object) -> str:
    """Fill in a template from the `templates` folder of `package`. It may build on ours."""
    loaders = [jinja2.PackageLoader(each) for each in (package, __package__)]
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader(loaders),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(template).render(values)

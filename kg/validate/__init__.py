"""SHACL validation. The rules, with their codes and words, are in `ontology/shapes/`."""

from kg.validate.rdf_files import is_rdf_file
from kg.validate.report import report_turtle
from kg.validate.shapes import shapes_turtle
from kg.validate.validator import Validator
from kg.validate.violation import Violation

__all__ = ["Validator", "Violation", "is_rdf_file", "report_turtle", "shapes_turtle"]

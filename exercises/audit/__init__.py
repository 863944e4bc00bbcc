"""Auditing an exercise over many draws."""

from bayesquiz.exercises.audit.findings import Audit, Finding, VariantCount
from bayesquiz.exercises.audit.run import audit

__all__ = ["Audit", "Finding", "VariantCount", "audit"]

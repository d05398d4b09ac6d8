"""The cases of checks/formats: each module NAME_cases has a function cases(Bench)."""

"""The subcommands of ``plate-tools``."""

"""The warband builder, apart from its page: what is being built, each tap on it, and saving it."""

from league.project.middleware import Handler


def admit_readers(respond: Handler) -> Handler:
    return respond

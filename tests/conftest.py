import signal

# A run that a shell starts in the background ignores Ctrl-C, and so would every process that
# the tests start and then interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

"""The numbers that share out the budget or that several stages use. Times are in seconds."""

# The budget.

LONGEST_BUDGET = 300.0  # By default tuning goes on until it has a verdict, but no longer than this.
USUAL_BUDGET = 50.0  # By default the search for a better plan ends here, so that a run takes about a minute.
USUAL_STEPS = 150  # Where steps are long, the default budget is at least this many of them.
LATE_START = 1.3  # After slow first uses, the search still goes on to this multiple of the time spent.
LATE_START_WITHOUT_GAIN = 2.0  # Without a gain in hand there is no verdict until the search has run.
CLEAN_UP_SHARE = 0.02  # This share of the budget is kept for putting the model back.

# Each stage may use at most this share of the time that is left when it starts.

FIRST_STEP_SHARE = 0.5  # On the CPU, for the likeliest plan's first step, which compiles its kernels.
TABLE_SHARE = 0.3
BASELINES_SHARE = 0.6
CHECK_SHARE = 0.6
FIRST_PROOF_SHARE = 0.6
TRIALS_SHARE = 0.5
PICK_SHARE = 0.4
PROOF_SAMPLES = 18  # The search leaves time for these, six rounds of three, since an unproven gain is lost.
LEAST_SEARCH_SAMPLES = 15  # A table, one trial and its check take about this long.
# Comparing a whole model with stock takes about these steps, and this long for each layer's samples.
MODEL_CHECK_STEPS, MODEL_CHECK_LAYER = 3, 0.02

# Memory.

BATCH_PARTS = (1, 2, 4, 8)  # When stock runs out of memory, tuning tries these fractions of the batch.

# Timing whole steps.

ABORT_STEP_RATIO = 3.0  # A step this many times slower than the best cannot win by noise, and is abandoned.
HOST_MATTERS = 0.9  # Once host time reaches this share of device time, parts of a step wait for the host.

# Comparing plans.

LEAST_GAIN = 1.02  # Less is not worth a patch, and is within what identical plans differ by.
CLEAR_LEAD = 1.05  # A guess that is this far ahead of stock in one sample is worth checking and proving.
PROOF_CONFIDENCE, PROVEN_GAIN = 0.99, 1.01  # A model is patched once this gain is shown this surely.
FAR_BEHIND = 1.25  # What is this far behind cannot be the best, and gets few rounds or no trial.
# Timing under torch.compile lies outside the budget. It takes this share of it, or this many rounds if more.
COMPILED_SHARE, COMPILED_ROUNDS = 0.25, 12

# The cost table.

OP_REPEATS = 3  # An op is timed this often, and the fastest time counts, since noise only adds time.

"""The numbers that share out the budget and judge timings, with their reasons. Times are in seconds."""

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

# First uses. On a GPU each new convolution, layout and dtype can take half a second.

FP32_AFFORDABLE = 8.0  # A 16-bit GPU run also times fp32 if this multiple of the time spent is still left.
BATCH_PARTS = (1, 2, 4, 8)  # When stock runs out of memory, tuning tries these fractions of the batch.
# Libraries keep workspaces that would dwarf a tenth of a small step, so the default limit allows these bytes.
LEAST_MEMORY_MARGIN = 64 * 2**20
FULL_CARD = 0.825  # Past this share of a card the allocator's gaps decide, so a plan may not exceed stock.
MOST_REPAIRS = 3  # A plan that is still wrong after this many repairs is given up.

# Timing whole steps.

SAMPLE_SECONDS = 0.1  # A shorter sample is mostly timer noise, and loses the overlap of launches and kernels.
MOST_STEPS_A_SAMPLE = 10  # Very short steps need no more than this to average out.
LONG_STEP = 0.75  # Refilling caches is lost in a step this long, so no step is spent on settling.
ABORT_STEP_RATIO = 3.0  # A step this many times slower than the best cannot win by noise, and is abandoned.
FIRST_STEP_SLACK = 0.25  # A first step also builds caches, so it gets this much extra time.
BEHIND = 1.5  # An abandoned step counts as slower only if it outlasted a finished one by this factor.
STOCK_SHARE = (
    0.1  # The gain over stock is worth a real figure, so a slow stock gets this share of the budget.
)
HOST_MATTERS = 0.9  # Once host time reaches this share of device time, parts of a step wait for the host.

# Comparing plans.

LEAST_GAIN = 1.02  # Less is not worth a patch, and is within what identical plans differ by.
CLEAR_LEAD = 1.05  # A guess that is this far ahead of stock in one sample is worth checking and proving.
PROOF_CONFIDENCE, PROVEN_GAIN = 0.99, 1.01  # A model is patched once this gain is shown this surely.
NO_GAIN_BELOW = 1.04  # "No gain" needs an interval that rules out a gain of this size.
LEAST_ROUNDS = 5  # Fewer rounds give an interval that one stall can decide.
ROUNDS_GROWTH = 1.5  # A result is judged at rounds this far apart, since every look is a chance to err.
MOST_ROUNDS = 24  # A decided comparison gets no more rounds than this, however wide its intervals are.
FIRST_ROUNDS = 12  # If the first plan is still undecided after these, the time is better spent on the search.
PICK_ROUNDS = (
    8  # Finalists that are still level after these get more only if they are noisy and time is spare.
)
NARROW = 1.05  # An interval whose ends are this close needs no more rounds.
FAR_BEHIND = 1.25  # What is this far behind cannot be the best, and gets few rounds or no trial.
STALL = 2.0  # A sample this much slower than usual met another process, and is taken once more.
SLOW_SAMPLES, SLOW_SHARE = 2, 0.3  # A hopeless baseline gets these samples, within this share of the stage.
TRIMMED_SHARE = 0.15  # A busy machine adds rare long stalls, so means leave out this share at each end.
ASSUMED_NOISE = 0.1  # A time that was taken only once or twice is taken to be this uncertain.
# Timing under torch.compile lies outside the budget. It takes this share of it, or this many rounds if more.
COMPILED_SHARE, COMPILED_ROUNDS = 0.25, 12

# The cost table.

OP_REPEATS = 3  # An op is timed this often, and the fastest time counts, since noise only adds time.
OP_REPEAT_SHARE = 0.005  # An op that takes more than this share of the time left is not repeated.
ABORT_OP_RATIO = 5.0  # Saved conversions cannot redeem a choice this many times slower than the best.
NOTICEABLE_OP = 2e-3  # Below this, ratios say more about overheads than about kernels.
SLOW_STREAK = 3  # A choice that was too slow on this many similar layers in a row is no longer tried.
CLOSE_OPS = 1.6  # A CPU's pace drifts, so choices within this factor of the best are timed again later.
SECOND_PASS_SHARE = 0.2  # That needs this share of the stage to be left.
SMALL_OP = 4096  # An op between layers on fewer elements costs the same in every form.
HOPELESS_PRECISION = 0.05  # Norms skip a precision that suits less than this share of convolution time.
AFTER_CONVS, AFTER_NORMS, AFTER_OPS = 0.55, 0.2, 0.08  # Each part leaves this share to the parts after it.

# The solver.

CHANGE_COST = 2e-6  # Leaving stock's choice is charged this much, so that a tie changes nothing.
CONVERSION_WEIGHT = 2.0  # Inside a step a conversion meets cold caches, so it counts twice its time alone.
HOST_WEIGHTS = (0.02, 1.0, 50.0)  # Host time counts this much against device time, until it stops mattering.
MEMORY_PRICES = (0.0, 0.25, 1.0, 4.0, 64.0)  # All activations cost this many steps, until the plan fits.
# Long networks are solved a window of factors at a time, which keeps the effort linear in their length. The
# lookahead is solved with its window and again with the next, so no window ends in a form that suits only it.
SOLVER_WINDOW, SOLVER_LOOKAHEAD = 300, 30
SOLVER_SECONDS = 1.0  # The solver returns its best plan so far after this long on one window.

# The Optuna study.

MOST_DECISIONS = 6  # A minute buys a few dozen trials, which cannot settle more.
LAYER_DOUBT = 0.35  # A layer's time inside a step may differ from its time alone by this share.
LEAST_STAKE = 0.005  # Whole-step timings cannot see a change that is worth less than this share of a step.
HOPELESS_TRIAL = 1.15  # A trial that is this much slower than the best at first is pruned.
PATIENCE = 6  # The study ends after this many sampled trials in a row that find nothing better.
FINALISTS = 2  # The fastest trial may be merely the luckiest, so this many meet the plan in hand again.

package dev.logwright.groups;

/**
 * Where a group is in its life.
 *
 * <pre>
 *          a member joins                 all have joined                  the assignment is stored
 * EMPTY ------------------&gt; PREPARING ---------------------&gt; COMPLETING --------------------------&gt; STABLE
 *   ^                         |   ^                              |                                     |
 *   +---- nobody is left -----+   +------------------------------+---- a member comes, goes or changes +
 * </pre>
 */
enum GroupState {
    EMPTY("Empty"),
    PREPARING_REBALANCE("PreparingRebalance"),
    COMPLETING_REBALANCE("CompletingRebalance"),
    STABLE("Stable");

    private final String label;

    GroupState(String label) {
        this.label = label;
    }

    /** Kafka's spelling, which clients parse. */
    String label() {
        return label;
    }
}

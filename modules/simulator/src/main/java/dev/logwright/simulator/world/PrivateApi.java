package dev.logwright.simulator.world;

/** What brokers ask of each other, by the key that the requests carry. */
public enum PrivateApi {
    /** A broker's long poll for the cluster's state. The controller's decisions travel in the responses. */
    POLL(1000, "polls"),
    /** A broker's news for the controller, such as the in-sync set that a leader wants. */
    REPORT(1001, "reports"),
    /** A follower's fetch. The request acknowledges what it has, and the response brings more. */
    REPLICA_FETCH(1010, "fetches"),
    /** A transaction coordinator's request that a leader append markers. */
    WRITE_MARKERS(1020, "markers");

    private final int key;
    private final String plural;

    PrivateApi(int key, String plural) {
        this.key = key;
        this.plural = plural;
    }

    public int key() {
        return key;
    }

    @Override
    public String toString() {
        return plural;
    }
}

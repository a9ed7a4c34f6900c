package dev.logwright.coordination;

import dev.logwright.broker.catalog.CatalogRules;

/**
 * A broker's settings that bear on its place in a cluster. All but the first two matter only while it is the controller.
 *
 * @param sessionTimeoutMillis what to ask ZooKeeper for
 * @param autoRebalance whether leadership goes back to preferred replicas, every {@code rebalanceIntervalMillis}
 */
public record ClusterSettings(
        int brokerId,
        int sessionTimeoutMillis,
        CatalogRules rules,
        boolean autoRebalance,
        long rebalanceIntervalMillis) {}

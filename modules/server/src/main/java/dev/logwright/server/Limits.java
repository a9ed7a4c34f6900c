package dev.logwright.server;

import static dev.logwright.server.settings.BrokerSettings.CONNECTIONS_MAX_IDLE_MS;
import static dev.logwright.server.settings.BrokerSettings.MAX_CONNECTIONS;
import static dev.logwright.server.settings.BrokerSettings.MAX_CONNECTIONS_PER_IP;
import static dev.logwright.server.settings.BrokerSettings.MAX_PARTITIONS;
import static dev.logwright.server.settings.BrokerSettings.QUEUED_REQUEST_BYTES;
import static dev.logwright.server.settings.BrokerSettings.REQUEST_MAX_BYTES;

import dev.logwright.broker.catalog.CatalogRules;
import dev.logwright.broker.network.ConnectionLimits;
import dev.logwright.server.settings.ServerSettings;
import dev.logwright.storage.record.RecordBatch;

/** Fits Kafka's limits to the heap. Its 100 MB for one request would by itself fill a small broker's. */
final class Limits {
    private Limits() {}

    static ConnectionLimits forConnections(ServerSettings settings) {
        return new ConnectionLimits(
                requestBytes(settings),
                heldBytes(settings),
                settings.get(MAX_CONNECTIONS),
                settings.get(MAX_CONNECTIONS_PER_IP),
                settings.get(CONNECTIONS_MAX_IDLE_MS));
    }

    static CatalogRules forCatalog(ServerSettings settings) {
        return new CatalogRules(settings.get(MAX_PARTITIONS), settings.topicDefaults());
    }

    /** Half of what requests may hold, because a buffer that grows is briefly there twice. */
    static int decompressedBytes(ServerSettings settings) {
        return (int) Math.min(RecordBatch.DEFAULT_DECOMPRESSION_LIMIT, heldBytes(settings) / 2);
    }

    private static int requestBytes(ServerSettings settings) {
        return (int) Math.min(settings.get(REQUEST_MAX_BYTES), heldBytes(settings));
    }

    private static long heldBytes(ServerSettings settings) {
        long chosen = settings.get(QUEUED_REQUEST_BYTES);
        long most = Runtime.getRuntime().maxMemory() / 4;
        return chosen > 0 ? Math.min(chosen, most) : most;
    }
}

package dev.logwright.clients.internal.group;

import dev.logwright.clients.internal.Bootstrap;
import dev.logwright.clients.internal.ClientSettings;
import dev.logwright.runtime.Environment;

/** What the parts of a group's member share with the rest of the consumer. */
public record Context(
        Environment environment,
        Bootstrap bootstrap,
        ClientSettings client,
        GroupSettings group,
        int apiTimeoutMillis,
        int metadataMaxAgeMillis) {

    long now() {
        return environment.clock().monotonicMillis();
    }

    /** The group, in words that fit into a sentence. */
    String groupName() {
        return "the group '" + group.id() + "'";
    }
}

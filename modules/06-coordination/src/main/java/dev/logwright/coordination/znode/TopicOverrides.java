package dev.logwright.coordination.znode;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** The settings that a topic has of its own. */
public record TopicOverrides(Map<String, String> config) {
    public TopicOverrides {
        config = Collections.unmodifiableMap(new TreeMap<>(config));
    }
}

package dev.logwright.broker.catalog;

import java.util.Map;

/**
 * The broker's settings that bear on changes to topics.
 *
 * @param maxPartitions of all topics together
 * @param topicDefaults the values that topics have unless they set their own
 */
public record CatalogRules(int maxPartitions, Map<String, String> topicDefaults) {}

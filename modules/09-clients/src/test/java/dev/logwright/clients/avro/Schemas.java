package dev.logwright.clients.avro;

import org.apache.avro.Schema;

/** Schemas in JSON with single quotes. */
final class Schemas {
    private Schemas() {}

    static Schema order(String fields) {
        return new Schema.Parser().parse(record("Order", fields).replace('\'', '"'));
    }

    static Schema orderOf(String type) {
        return order(field("x", type));
    }

    static String record(String name, String fields) {
        return "{'type': 'record', 'name': '" + name + "', 'fields': [" + fields + "]}";
    }

    static String field(String name, String type) {
        return "{'name': '" + name + "', 'type': " + type + "}";
    }
}

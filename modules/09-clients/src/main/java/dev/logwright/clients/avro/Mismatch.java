package dev.logwright.clients.avro;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.SchemaCompatibility.Incompatibility;

/**
 * Says in words why one schema cannot read what another wrote. The rules are Avro's, and one more: Avro lets a logical
 * type change, so that milliseconds would be read as microseconds, or 12.50 as 1.250.
 */
final class Mismatch {
    // A record may contain itself, so both walks remember where they have been.
    private final Set<List<String>> comparedRecords = new LinkedHashSet<>();
    private final Set<Schema> explainedBranches = new LinkedHashSet<>();
    private final List<String> reasons = new ArrayList<>();

    private Mismatch() {}

    /** Returns why {@code reader} cannot read everything that {@code writer} can write, or nothing if it can. */
    static Optional<String> find(Schema reader, Schema writer) {
        var mismatch = new Mismatch();
        mismatch.compareShapes(reader, writer, reader.getName());
        mismatch.compareMeanings(reader, writer, reader.getName());
        return mismatch.reasons.stream().findFirst();
    }

    private void compareShapes(Schema reader, Schema writer, String root) {
        for (Incompatibility found : incompatibilities(reader, writer)) {
            String place = place(root, reader, found.getLocation());
            Schema read = found.getReaderFragment();
            Schema written = found.getWriterFragment();
            switch (found.getType()) {
                case READER_FIELD_MISSING_DEFAULT_VALUE -> reasons.add(place + " is not written and has no default");
                case MISSING_ENUM_SYMBOLS -> reasons.add(place + " has no symbol or default for " + found.getMessage());
                case FIXED_SIZE_MISMATCH -> differs(place, written.getFixedSize() + " bytes", read.getFixedSize());
                case NAME_MISMATCH, TYPE_MISMATCH -> differs(place, written.getName(), read.getName());
                case MISSING_UNION_BRANCH -> explainUnion(read, written, place);
            }
        }
    }

    /** Avro says only that no branch fits. Usually one has the right name, and the trouble lies inside it. */
    private void explainUnion(Schema union, Schema writer, String place) {
        for (Schema written : writer.isUnion() ? writer.getTypes() : List.of(writer)) {
            if (!incompatibilities(union, written).isEmpty() && explainedBranches.add(written)) {
                namesake(union, written).ifPresent(branch -> compareShapes(branch, written, place));
                differs(place, written.getName(), union.getName());
            }
        }
    }

    private static List<Incompatibility> incompatibilities(Schema reader, Schema writer) {
        return SchemaCompatibility.checkReaderWriterCompatibility(reader, writer)
                .getResult()
                .getIncompatibilities();
    }

    private static Optional<Schema> namesake(Schema union, Schema written) {
        return union.getTypes().stream()
                .filter(branch -> branch.getName().equals(written.getName()))
                .findFirst();
    }

    /** Turns Avro's pointer into the reader's JSON, such as {@code /fields/2/type}, into {@code Order.total}. */
    private static String place(String root, Schema reader, String pointer) {
        var place = new StringBuilder(root);
        Schema at = reader;
        String[] steps = pointer.split("/", -1);
        for (int i = 1; i < steps.length; i++) {
            if (steps[i].equals("fields") && at.getType() == Schema.Type.RECORD) {
                Schema.Field field = at.getFields().get(Integer.parseInt(steps[i + 1]));
                place.append('.').append(field.name());
                at = field.schema();
            } else if (steps[i].equals("items") && at.getType() == Schema.Type.ARRAY) {
                at = at.getElementType();
            } else if (steps[i].equals("values") && at.getType() == Schema.Type.MAP) {
                at = at.getValueType();
            }
        }
        return place.toString();
    }

    private void compareMeanings(Schema reader, Schema writer, String place) {
        if (writer.isUnion()) {
            writer.getTypes().forEach(branch -> compareMeanings(reader, branch, place));
        } else if (reader.isUnion()) {
            namesake(reader, writer).ifPresent(branch -> compareMeanings(branch, writer, place));
        } else if (reader.getLogicalType() != null
                && writer.getLogicalType() != null
                && !meaning(reader).equals(meaning(writer))) {
            differs(place, meaning(writer), meaning(reader));
        } else if (reader.getType() == writer.getType()) {
            switch (reader.getType()) {
                case ARRAY -> compareMeanings(reader.getElementType(), writer.getElementType(), place);
                case MAP -> compareMeanings(reader.getValueType(), writer.getValueType(), place);
                case RECORD -> compareFields(reader, writer, place);
                default -> {}
            }
        }
    }

    private void compareFields(Schema reader, Schema writer, String place) {
        if (comparedRecords.add(List.of(reader.getFullName(), writer.getFullName()))) {
            for (Schema.Field field : reader.getFields()) {
                Schema.Field written = SchemaCompatibility.lookupWriterField(writer, field);
                if (written != null) {
                    compareMeanings(field.schema(), written.schema(), place + "." + field.name());
                }
            }
        }
    }

    private static String meaning(Schema schema) {
        return schema.getLogicalType() instanceof LogicalTypes.Decimal decimal
                ? "decimal(" + decimal.getPrecision() + ", " + decimal.getScale() + ")"
                : schema.getLogicalType().getName();
    }

    private void differs(String place, String written, Object read) {
        reasons.add(place + " is written as " + written + " and read as " + read);
    }
}

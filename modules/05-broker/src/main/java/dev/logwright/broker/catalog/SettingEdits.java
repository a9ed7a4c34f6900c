package dev.logwright.broker.catalog;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Change.Edit;
import dev.logwright.broker.catalog.Change.Operation;
import dev.logwright.broker.settings.InvalidSettingException;
import dev.logwright.broker.settings.Setting;
import dev.logwright.broker.settings.TopicSettings;
import dev.logwright.broker.settings.ValueType;
import dev.logwright.wire.ErrorCode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** Applies a client's edits to a topic's settings: all of them, or none. */
final class SettingEdits {
    /** Far more than any allowed value needs. Without a limit, leading zeros could fill the catalog. */
    private static final int LONGEST_VALUE = 100;

    private SettingEdits() {}

    /**
     * Returns the topic's own settings after the edits, or throws a {@link Refusal}.
     *
     * @param defaults the broker's, which is what a list starts from if the topic has none of its own
     */
    static Map<String, String> apply(List<Edit> edits, Map<String, String> before, Map<String, String> defaults) {
        var after = new TreeMap<>(before);
        var edited = new TreeSet<String>();
        try {
            for (Edit edit : edits) {
                if (edit.operation() == Operation.DELETE) {
                    // A setting that we do not have is as unset as it can be.
                    after.remove(edit.name());
                    continue;
                }
                Setting<?> setting = TopicSettings.named(edit.name());
                if (!edited.add(setting.name())) {
                    throw new Refusal(ErrorCode.INVALID_REQUEST, setting.name() + " is changed twice in one request");
                }
                String current = after.getOrDefault(
                        setting.name(), defaults.getOrDefault(setting.name(), setting.defaultText()));
                after.put(setting.name(), edited(setting, current, edit));
            }
        } catch (InvalidSettingException e) {
            throw new Refusal(ErrorCode.INVALID_CONFIG, String.valueOf(e.getMessage()));
        }
        return after;
    }

    private static String edited(Setting<?> setting, String current, Edit edit) {
        String text = edit.value();
        if (text == null || text.length() > LONGEST_VALUE) {
            throw new InvalidSettingException(setting.name() + " needs a value of up to " + LONGEST_VALUE
                    + " characters: it must be " + setting.type().allowed());
        }
        if (edit.operation() != Operation.SET) {
            if (!(setting.parse(current) instanceof List)) {
                throw new InvalidSettingException(setting.name() + " is not a list, so it can only be set or deleted");
            }
            var items = new LinkedHashSet<>(ValueType.items(current));
            if (edit.operation() == Operation.APPEND) {
                items.addAll(ValueType.items(text));
            } else {
                items.removeAll(ValueType.items(text));
            }
            text = String.join(",", items);
        }
        setting.parse(text);
        // The catalog's file puts spaces between settings and a topic on each line, so a value can hold neither.
        return text.replaceAll("[\\p{javaWhitespace}\\p{Cc}]", "");
    }
}

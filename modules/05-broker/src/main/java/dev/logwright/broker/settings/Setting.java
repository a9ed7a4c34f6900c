package dev.logwright.broker.settings;

import java.util.Map;

/** One setting's name, the values it may have, the one it has when nobody sets it, and what it means. */
public record Setting<T>(String name, ValueType<T> type, String defaultText, String meaning) {
    /**
     * Returns the value that {@code text} spells.
     *
     * @throws InvalidSettingException naming the setting, the text and what is allowed
     */
    public T parse(String text) {
        return type.parser()
                .apply(text.strip())
                .orElseThrow(() -> new InvalidSettingException(
                        name + " cannot be " + Spelling.quote(text) + ": it must be " + type.allowed()));
    }

    /** Returns the same setting under another name, which its error messages then use. */
    public Setting<T> renamed(String otherName) {
        return new Setting<>(otherName, type, defaultText, meaning);
    }

    /** Returns this setting's value among {@code values}, or else its default. */
    public T in(Map<String, String> values) {
        return parse(values.getOrDefault(name, defaultText));
    }
}

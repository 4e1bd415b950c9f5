package org.heapspy.window.kit;

import com.formdev.flatlaf.FlatDarkLaf;
import com.formdev.flatlaf.FlatLaf;
import com.formdev.flatlaf.FlatLightLaf;
import com.formdev.flatlaf.util.SystemInfo;
import com.formdev.flatlaf.util.UIScale;
import java.util.HashMap;
import java.util.Map;
import javax.swing.ToolTipManager;
import org.heapspy.paint.Rgb;
import org.heapspy.paint.Theme;

/** Sets the look and feel from a theme. */
public final class Appearance {
    static {
        FlatLaf.registerCustomDefaultsSource(Theme.class.getPackageName());
    }

    private Appearance() {}

    public static void apply(Theme theme, float zoom) {
        Map<String, Integer> colours = Map.of(
                "@background",
                theme.chrome,
                "@foreground",
                theme.text,
                "@accentColor",
                theme.accent,
                "Table.background",
                theme.canvas,
                "List.background",
                theme.canvas,
                "TableHeader.background",
                theme.canvas,
                "Table.selectionBackground",
                Rgb.blend(theme.canvas, theme.accent, 0.3),
                "Table.selectionInactiveBackground",
                Rgb.blend(theme.canvas, theme.accent, 0.18),
                "Table.selectionForeground",
                theme.text,
                "Table.selectionInactiveForeground",
                theme.text);
        Map<String, String> defaults = new HashMap<>(Map.of(
                "SplitPane.dividerSize",
                "5",
                "SplitPaneDivider.style",
                "plain",
                "TabbedPane.tabHeight",
                "28",
                "Component.arc",
                "6",
                "ScrollBar.thumbArc",
                "999",
                "ScrollBar.thumbInsets",
                "2,2,2,2",
                "MenuBar.background",
                "@background",
                "Table.showHorizontalLines",
                "false",
                "ScrollBar.minimumThumbSize",
                "24,24"));
        defaults.put("Component.innerFocusWidth", "1.5");
        defaults.put("TableHeader.separatorColor", "$heapspy.canvas");
        defaults.put("Table.cellMargins", "2,8,2,8");
        defaults.put("TableHeader.cellMargins", "2,8,2,8");
        // For its "safe triangle", FlatLaf replaces the event queue while a submenu is open. An event that another
        // thread posts just as the queue is restored is lost. If that event is a timer's tick, the timer never ticks
        // again.
        defaults.put("Menu.useSafeTriangle", "false");
        colours.forEach((key, rgb) -> defaults.put(key, String.format("#%06x", rgb)));
        if (SystemInfo.isLinux) {
            // Linux desktops default to a larger font than other systems, which would leave less room for the heap.
            defaults.put("defaultFont", "88%");
        }
        FlatLaf laf = theme == Theme.DARK ? new FlatDarkLaf() : new FlatLightLaf();
        laf.setExtraDefaults(defaults);
        FlatLaf.setup(laf);
        PlainText.install();
        UIScale.setZoomFactor(zoom);
        ToolTipManager.sharedInstance().setDismissDelay(Integer.MAX_VALUE);
    }
}

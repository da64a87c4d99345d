import java.util.Random;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.safety.Safelist;

/** jsoup: parse a page, query it with CSS selectors, edit it, print it and clean it. */
public class Main extends Bench {
    private final String page;

    Main() {
        Random random = new Random(9);
        StringBuilder html = new StringBuilder("<!doctype html><html><head><title>Catalogue</title></head><body>");
        for (int section = 0; section < 150; section++) {
            html.append("<div class=\"section s").append(section % 7).append("\" id=n").append(section).append(">");
            html.append("<h2>Part ").append(section).append(" &amp; more</h2><p>Some <b>bold <i>and</b> misnested</i> text");
            html.append("<table>");
            for (int row = random.nextInt(10); row >= 0; row--) {
                html.append("<tr><td class=price>").append(random.nextInt(9999));
                html.append("<td><a href='https://example.com/item?id=").append(random.nextInt()).append("'>item&nbsp;link</a>");
            }
            html.append("</table><ul><li>one<li>two<li><img src=x.png alt=three></ul></div>\n");
        }
        page = html.toString();
    }

    @Override
    long round() {
        long hash = 0;
        for (int pass = 0; pass < 30; pass++) {
            Document document = Jsoup.parse(page);
            for (Element price : document.select("div.s" + pass % 7 + " > table td.price")) {
                hash = mix(hash, Integer.parseInt(price.text()));
                price.addClass("seen");
            }
            hash = mix(hash, document.select("a[href*=-], li:nth-child(2), h2:contains(5)").size());
            hash = mix(hash, document.outerHtml().hashCode());
            hash = mix(hash, Jsoup.clean(page, Safelist.basic()).length());
        }
        return hash;
    }

    public static void main(String[] args) throws Exception {
        new Main().run(args);
    }
}

package dev.aer1.cli.view;

import dev.aer1.cli.shell.Terminal.Style;
import dev.aer1.model.Provenance;

/** The look and the meaning of the three provenance classes. */
final class Badges {
  private Badges() {}

  static Style style(Provenance provenance) {
    if (provenance instanceof Provenance.Executed) {
      return Style.BLUE_LABEL;
    }
    return provenance instanceof Provenance.Observed ? Style.CYAN_LABEL : Style.GREY_LABEL;
  }

  static String meaning(Provenance provenance) {
    if (provenance instanceof Provenance.Executed) {
      return "EXECUTED: the issuer says that it ran the tool itself";
    }
    return provenance instanceof Provenance.Observed
        ? "OBSERVED: the issuer says that it saw the call pass to another program"
        : "LOGGED:   the issuer was only told of the call";
  }
}

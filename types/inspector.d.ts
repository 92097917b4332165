// The Inspector's typings refer to @babylonjs/shared-ui-components, which it bundles and does not install.
// These are the parts that the City pane uses.

declare module '@babylonjs/shared-ui-components/modularTool/modularity/serviceDefinition.js' {
  export interface IService<Identity extends symbol> {
    readonly identity?: Identity;
  }
  export interface ServiceDefinition<_Produces extends unknown[], Consumes extends unknown[]> {
    friendlyName: string;
    consumes: { [Index in keyof Consumes]: symbol };
    factory(...services: Consumes): { dispose(): void };
  }
}

declare module '@babylonjs/shared-ui-components/modularTool/services/shellService.js' {
  type Component = import('react').ComponentType;
  export interface SidePaneDefinition {
    key: string;
    title: string;
    icon: Component;
    content: Component;
    horizontalLocation: 'left' | 'right';
    verticalLocation: 'top' | 'bottom';
    order: number;
    keepMounted: boolean;
  }
  export interface IShellService {
    addSidePane(pane: SidePaneDefinition): { dispose(): void };
    addCentralContent(content: { key: string; component: Component }): { dispose(): void };
    readonly sidePanes: readonly { key: string; select(): void }[];
  }
  export const ShellServiceIdentity: unique symbol;
}

declare module '@babylonjs/shared-ui-components/modularTool/components/extensibleAccordion.js' {
  export interface DynamicAccordionSection {
    identity: string;
    order?: number;
  }
  export interface DynamicAccordionSectionContent<Context> {
    key: string;
    section: string;
    component: import('react').ComponentType<{ context: Context }>;
  }
}

declare module '@babylonjs/shared-ui-components/modularTool/modularTool.js' {
  type Pane = import('@babylonjs/inspector').SidePaneDefinition;
  export interface ModularToolOptions {
    serviceDefinitions: readonly import('@babylonjs/inspector').ServiceDefinition<unknown[], unknown[]>[];
    themeMode: 'dark' | 'light';
    showThemeSelector: boolean;
    disableTeachingMoments: boolean;
    leftPaneDefaultCollapsed: boolean;
    /** A pane for which it gives null is not shown. */
    sidePaneRemapper(pane: Pane): Pane | null;
  }
}

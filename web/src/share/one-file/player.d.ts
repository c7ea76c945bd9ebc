/** `main.ts` of this folder, as `plugins/player.ts` builds it. */
declare module "virtual:player" {
  export const script: string;
  export const style: string;
  /** As a content security policy names them. */
  export const scriptHash: string;
  export const styleHash: string;
}

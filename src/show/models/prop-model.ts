export interface PropModel {
  name: string;
}
